/* The twin of chiptune.ce. */
#include <stdbool.h>

enum { VOICES = 4 };
typedef enum { SQUARE, SAW, TRIANGLE } Kind;
typedef struct { int attack, decay, level; bool rising; } Envelope;
typedef struct { Kind kind; int octave; Envelope envelope; int phase, step; } Voice;

static const int PITCHES[] = {523, 587, 659, 698, 784, 880, 988, 1047};
static Voice voices[VOICES];

static int envelope_next(Envelope *envelope) {
    if (envelope->rising) {
        int level = envelope->level + envelope->attack;
        envelope->level = level < 255 ? level : 255;
        if (envelope->level == 255) envelope->rising = false;
    } else if (envelope->level > 0) {
        int level = envelope->level - envelope->decay;
        envelope->level = level > 0 ? level : 0;
    }
    return envelope->level;
}

static int wave(const Voice *voice) {
    switch (voice->kind) {
    case SQUARE: return voice->phase < 0x8000 ? 100 : -100;
    case SAW: return (voice->phase >> 8) - 128;
    default: return __builtin_abs((voice->phase >> 7) - 256) - 128;
    }
}

static void play(Voice *voice, int note) {
    voice->step = PITCHES[note & 7] << voice->octave;
    voice->envelope.rising = true;
}

static int sample(Voice *voice) {
    voice->phase = (voice->phase + voice->step) & 0xFFFF;
    return (wave(voice) * envelope_next(&voice->envelope)) >> 8;
}

static int render(int samples) {
    int energy = 0;
    for (int s = 0; s < samples; s++) {
        int mix = 0;
        for (int v = 0; v < VOICES; v++) mix += sample(&voices[v]);
        energy += __builtin_abs(mix);
    }
    return energy;
}

int run(void) {
    voices[0] = (Voice){SQUARE, 2, {32, 1, 0, false}, 0, 0};
    voices[1] = (Voice){SAW, 1, {8, 2, 0, false}, 0, 0};
    voices[2] = (Voice){TRIANGLE, 0, {64, 1, 0, false}, 0, 0};
    voices[3] = (Voice){SQUARE, 3, {128, 4, 0, false}, 0, 0};
    int sum = 0;
    for (int row = 0; row < 64; row++) {
        play(&voices[row & 3], row * 3 + (row >> 3));
        sum = (sum * 17 + render(64)) & 0xFFFFF;
    }
    return sum;
}
