"""An asset's record may be copied into the heap, where it moves. Its pixels must stay in ROM."""

from tests.console.playing import assert_same, noise, play, screen

SKY, FIRST, SECOND = noise(240, 160, 1, holes=False), noise(8, 8, 2), noise(8, 8, 3)


def test_a_map_sent_to_an_actor_outlives_its_message(tmp_path):
    child = "$receiver(function(message) { use('gba').show(message.sky); $stop() })"
    source = """
        $start(function(notice) { if (notice.actor) send(notice.actor, {sky: use('sky.map.png')}) }, 'child')
        var junk = null
        gba.each_frame(function() {
          for (var i = 0; i < 8; i++) junk = array(8000, -i)
          gba.camera(junk[0] + 7, gba.frame() == 2 ? 1000 : 0)
        })"""
    files = {"sky.map.png": SKY, "child.ce": child}
    assert_same(play(tmp_path, source, files, 3).screenshots["3"], screen((SKY, 0, 0)))


def test_a_copied_sprite_is_not_taken_for_the_last_one_at_its_address(tmp_path):
    source = """
        def sprites = [use('first.png'), use('second.png')]
        var junk = null
        def draw_after_collecting = function(sprite, x) {
          def minors = $runtime.vm_stats().minor_count
          while ($runtime.vm_stats().minor_count == minors) junk = array(50, x)
          gba.draw(record(sprite), junk[0], 0)
        }
        gba.each_frame(function() { for (var i = 0; i < 6; i++) draw_after_collecting(sprites[i & 1], 10 * i) })"""
    picture = play(tmp_path, source, {"first.png": FIRST, "second.png": SECOND}, 2).screenshots["2"]
    assert_same(picture, screen(*(((FIRST, SECOND)[i & 1], 10 * i, 0) for i in range(6))))


def test_a_copied_sprite_keeps_its_layout_among_other_records(tmp_path):
    source = """
        def things = [{x: 1}]
        things[0].x = 2
        for (var i = 0; i < 60; i++) things[] = record(use('first.png'), {x: i})
        def total = reduce(things, (sum, thing) => sum + thing.x, 0)
        gba.each_frame(() => gba.draw(things[5], total % 100, 0))"""
    picture = play(tmp_path, source, {"first.png": FIRST}, 2).screenshots["2"]
    assert_same(picture, screen((FIRST, 72, 0)))
