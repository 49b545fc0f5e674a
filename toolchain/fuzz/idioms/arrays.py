"""Idioms that use arrays as queues and grids, and index them."""

from toolchain.fuzz.rules import Rule

QUEUES = [
    Rule(
        f"A = array(#many, J => J #operator #small)\nS = []\nfor (I = 0; I < 20; I++) {{\nS[] = A[#slot]\n{use}\n"
        "A = array(A, #step)\nif (#bool) A[] = #int\nif (length(A) < 4) break\n}\nprint(A, S"
        f"{kept})",
        0.6,
        new="A:any P:any S:any I:int",
        let="J:name",
        sees="I:int",
        repeats=20,
    )
    for use, kept in (("", ""), ("if (I == #slot) P = A", ", P"), ("if (I == #slot) S[] = A", ""), ("#body", ""))
]
QUEUES += [
    Rule(
        f"G = []\nfor (J = 0; J < 3; J++) {{\nA = [#int]\nwhile (length(A) < #size) A[] = J\n{early}\n"
        f"G[J] = A\n{late}\n}}\nprint(G, G[#slot][#slot], G[0] == G[1])",
        0.5,
        new="G:any A:[int] J:int",
        sees="J:int A:[int]",
        repeats=24,
    )
    for early, late in (("", ""), ("#body", ""), ("", "#body"), ("if (#bool) G[0] = A", "G[0][] = A[]"))
]
QUEUES += [
    Rule(
        f"A = [{made}]\nS = 0\nfor (I = 0; I < #many; I++) {{\nA[] = {made}\nif (#bool) A[] = {made}\n{take}\n"
        f"S = (S + (P{first} || 0)) & 0xFFFF\n}}\nprint(S, length(A), A[#int]{last}, A[length(A) - 1]{first})",
        0.25,
        new="A:any P:any S:int I:int",
        repeats=65,
    )
    for made, first, last in (("[#byte, #int]", "[0]", "[1]"), ("{a: #byte, b: #int, c: #small}", ".a", ".c"))
    for take in (
        "P = A[]",
        "P = A[0]\nA = array(A, 1)",
        "P = A[#int & 7]\nif (length(A) > 20) A = array(A, #step)",
        "P = A[#num]\nif (#seldom) A = array(array(A, 0, 1), array(A, -1))",
    )
]
QUEUES += [
    Rule(
        f"P = null\nS = 0\nfor (I = 0; I < #many; I++) {{\nA = {made}\nif (#bool) A[] = I\n"
        f"S = (S + (A[#slot] || 0) + (P[#slot] || 0) + (length(P) || 0)) & 0xFFFF\n{aside}\n}}\nprint(S)",
        0.2,
        new="A:any P:any S:int I:int",
        let="J:name",
        sees="I:int",
        repeats=65,
    )
    for made in ("[I, #byte]", "array(30 + I % 3, I)", "array(#size, J => J + I)", "filter([I, 1, 2], J => J != #slot)")
    for aside in ("#body", "P = A", "if (#seldom) P = A", "P = array(A, #slot)")
]
QUEUES += [
    Rule("print(sort(A, array(A, V => V #operator #int))[0], sort(A)[#slot])", use="A:[int]", let="V:name"),
    Rule(
        "A = array(#many, J => J)\nfor (I = 0; I < 20; I++) {\nA = array(A, I % 3, length(A) - (#int & 3))\n"
        "if (#bool) A = array(A, #[int])\nif (length(A) < 8) break\n}\nprint(A)",
        new="A:any I:int",
        let="J:name",
        repeats=20,
    ),
]
QUEUES += [
    Rule(
        f"A = array(#size, J => ({made}))\nP = null\nfor (I = 0; I < #many; I++) {{\nA[] = {made}\nK = {at}\n{aside}\n"
        "A = array(array(A, 0, K), array(A, K + #step)) || []\n}\nprint(A[0]"
        f"{part}, A[#slot]{part}, length(A), P)",
        0.25,
        new="A:any P:any K:any I:int",
        let="J:name",
        repeats=65,
    )
    for made, part in (("#int", ""), ("{a: #byte, b: #int}", ".b"))
    for at in ("I & 3", "#int % 5")
    for aside in ("", "if (#seldom) P = A", "A = array(A, [A[0]])")
]
QUEUES += [
    Rule(  # the holder is looked at before it lets go
        "G = array(2, () => ({q: array(70, J => J)}))\nS = 0\nfor (I = 0; I < #many; I++) {\nR = G[I & 1]\n"
        f"P = array(R.q, 1)\n{look}\nR.q = P\n}}\nprint(S, G[0].q[0])",
        0.6,
        new="G:any R:any P:any S:any I:int",
        let="J:name",
        repeats=65,
    )
    for look in ("S += G[#int & 1].q[0]", "if (#seldom) print(R)")
]
QUEUES += [
    Rule(  # the queue starts as an array that the program did not write out
        f"R = {{a: #int, b: #int, c: 0}}\nG = [[[1, 2]], [[3, 4], [5, 6]]]\nF = V => {first}\nS = 0\n"
        f"for (I = 0; I < #many; I++) {{\nA = F(0)\n{push}\nwhile (length(A) > 0) {{\n"
        f"S = (S + {read}) & 0xFFFF\nA = array(A, 1)\n}}\nR.c = I\n}}\nprint(S)",
        0.2,
        new="R:any G:any F:any A:any S:int I:int",
        let="V:name",
        repeats=65,
    )
    for first, push, read in (
        ("array(R)", "", "R[A[0]]"),
        ('array("a,b,c", ",")', "", "R[A[0]]"),
        ('array(trim("a,b,c"), ",")', "", "R[A[0]]"),
        ("array(G[V + 1])", "A[] = [I, #byte]", "A[0][1]"),
    )
]
QUEUES += [
    Rule(  # the source of a slice may change while that is read
        f"A = array(#size + 4, J => {made})\nS = 0\nfor (I = 0; I < #many; I++) {{\n"
        f"arrfor(array(A, I & 3, #int & 7), (V, J) => {{\nS = (S * 3 + V{part}) & 0xFFFF\n{aside}\n}})\n}}\n"
        "print(S, A)",
        0.5,
        new="A:any S:int I:int",
        let="V:name J:name",
        repeats=65,
    )
    for made, part in (("J", ""), ("({a: J, b: #text})", ".a"))
    for aside in ("", "A[J + 2] = A[#slot]", "if (#seldom) A = reverse(A)", "A[] = A[]")
]
QUEUES += [
    Rule(
        f"A = array(#size, J => {made})\nP = null\nfor (I = 0; I < 20; I++) {{\nK = #int % (length(A) + 1)\n"
        f"Q = {first}\n{aside}\nA = array(Q, {second}) || A\nA[0] = I\n}}\nprint(A, P)",
        0.1,
        new="A:any P:any Q:any K:any I:int",
        let="J:name",
        repeats=20,
    )
    for made in ("J", "[J]")
    for first in ("array(A, K)", "reverse(array(A, 0, K))", "array(array(A, 0, K), [#any])")
    for second in ("array(A, -(I & 3))", "[I, #text]")
    for aside in ("", "if (#seldom) P = Q", "if (#bool) A[0] = K")
]
QUEUES += [
    Rule(  # the first part of a join may have been kept somewhere
        f"A = array(#size + 2, J => J)\nP = []\nfor (I = 0; I < 20; I++) {{\nQ = {first}\n{aside}\n"
        "A = array(array(Q, [I]), -6) || array(A, [I])\n}\nprint(A, P)",
        0.3,
        new="A:any P:any Q:any I:int",
        let="J:name",
        repeats=20,
    )
    for first in ("array(A, 1)", "[I, #any]")
    for aside in ("P[] = Q", "P[0] = Q", "if (#bool) P = [Q]")
]
GRIDS = [
    Rule(
        "G = [#[int], [#int], array(#size, 1)]\nS = 0\nfor (J = -1; J < 4; J++) {\nfor (I = #small; I < 6; I++) {\n"
        f"{trip}\n}}\n}}\nprint(S, G[1])",
        new="G:any S:int I:int J:int",
        sees="I:int J:int",
        repeats=40,
    )
    for trip in (
        "if (G[J][I #sum #slot] #equals #any) S += I",
        "if (I > 1) S += G[J][I] || G[J - 1][I] || 0",
        "if (G[J][I]) S += G[J][I]\nif (#seldom) G[#slot] = #[int]",
        "if (J >= 0 && J < 3 && I >= 0 && I < length(G[J])) G[J][I] = (G[J][I] + S++) & 255",
    )
]
GRIDS += [
    Rule(
        "for (J = 0; J < #size; J++) {\nfor (I = 0; I < #size; I++) {\n"
        f"{place} = ({place} #sum #addend) & #mask\n}}\n#body\n}}\nprint({place})",
        2,
        new="I:int J:int",
        use=use,
        sees="I:int J:int",
        repeats=64,
    )
    for place, use in (("V", "@V:int"), ("R.x", "R:rec"))
]
GRIDS += [
    Rule(
        "S = 0\nfor (I = 0; I < #many; I++) {\nS += A[K]\nA[I & 3] = #byte\n}\nprint(S)",
        2,
        new="S:int I:int",
        use="A:[int]",
        let="K:slot",
        sees="I:int",
        repeats=65,
    ),
    Rule(
        "for (J = 0; J < #size; J++) {\nfor (I = 0; I < 11; I++) V = (V * 5 + 3) & 255\n"
        "(function() {\nprint(J)\n} disruption {\nreturn\n})()\n}\nprint((() => V)())",
        4,
        new="I:int J:int",
        use="@V:int",
    ),
]
GRIDS += [
    Rule(
        "A = []\nfor (J = 0; J < 4; J++) {\nA[J] = J == #slot ? #[int] : []\n"
        f"for (I = #seldom ? 1 : 0; I < 24; I++) A[J][{index}] = #int\n}}\nprint(A)",
        1.5,
        new="A:any I:int J:int",
        repeats=96,
        grows=True,
    )
    for index in ("I", "")
]
INDEXES = [
    Rule(f"I = #int & 15\nif ({test}) {{\n#body\nprint(A[{index}] == null)\n}}", 0.5, new="I:int", use="A:[T]")
    for test, index in (
        ("length(A)", "I % (length(A) + #slot - 1)"),
        ("I #up length(A)", "floor(I / #step) + #slot"),
        ("A[I] != null", "I #sum #slot"),
        ("A[I] == #[int][#slot]", "I"),
        ("I #up length(A) && (#bool || A[] != null)", "I"),
    )
]
# One way out of a join passes null on, to something that may or may not refuse it.
