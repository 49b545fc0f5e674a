"""Idioms that pass values along: nulls, pipelines, handlers, tuples in globals, and fractions."""

from toolchain.fuzz.rules import Rule

NULLS = [
    Rule(
        f"P = #[int][#int]\nif (#bool || !P) V = null\nelse V = {needy}\n{use}",
        0.4,
        new="P:any V:any",
        calls="#fn" in use,
    )
    for needy in ("P & 7", "P < 3 ? 1 : P")
    for use in ("print(#fn(V) == null)", "print(V in #rec)", "print(V < 2)", "@int = #int\nprint(abs(V + 1) < 8)")
]
NULLS += [
    Rule(
        f"for (I = 0; I < 3; I++) {{\nP = [#int, #int][I]\nif ([0, #slot, 1][I]) V = null\nelse V = P & 7\n{use}\n}}",
        new="P:any V:any I:int",
    )
    for use in ("print(V in #rec)", "print({a: 1}[V])", "delete #dict[V]")
]
PIPELINES = [
    Rule(
        f"{fill}\n{between}\n{drain}",
        0.25,
        new="A:[int] I:int J:int S:int",
        let="V:name",
        repeats=8,
    )
    for fill in (
        "A = []\nfor (I = 0; I < #size; I++) {\nif (#bool) A[] = I #operator #int\n}",
        "A = []\nfor (I = 0; I < #size; I++) {\nA[] = I\n#body\n}",
        "A = array(filter(#[int], V => V #compare #int), V => V #operator #int)",
    )
    for between in ("S = 0", "S = #int\n#body")
    for drain in (
        "for (J = 0; J < length(A); J++) {\nS += A[J]\n#body\n}\nprint(S, J)",
        "print(length(filter(A, V => V #compare #int)), reduce(A, (V, J) => V + J, S))",
    )
]
PIPELINES += [
    Rule(  # what a filter keeps is only counted, or read at its start
        f"A = #[int]\nS = []\nfor (I = 0; I < 12; I++) {{\nP = filter({source}, X => X #order I)\nS[] = {read}\n}}\n"
        "print(S)",
        0.3,
        new="A:any P:any S:any I:int",
        let="X:name",
        repeats=12,
    )
    for source in ("A", "#bool ? A : null")
    for read in ("P[0]", "[length(P), P[0]]")
]
PIPELINES += [
    Rule(
        "A = []\nfor (I = 0; I < #size; I++) {\nif (#bool) continue\n"
        f"A[] = I + {shared}\n}}\nfor (J = 0; J < length(A); J++) {shared} += A[J] & 7\nprint({shared})",
        new="A:[int] I:int J:int",
        use=use,
        sees="I:int",
        repeats=8,
    )
    for shared, use in (("V", "@V:int"), ("R.x", "R:rec"), ("B[0]", "B:[int]"))
]
PIPELINES += [
    Rule(f"print({last.format(middle.format(first))})", 0.1, let="V:name J:name", sees="V:int J:int", repeats=8)
    for first in ("filter(#[int], (V, J) => #bool)", "array(#[int], (V, J) => #int)", "array(#size, (V, J) => V)")
    for middle in ("{}", "filter({}, (V, J) => #bool)", "array({}, (V, J) => #int)")
    for last in ("reduce({}, (V, J) => #int, #small)", "find({}, (V, J) => #bool)", "array({}, (V, J) => #int)")
]
PIPELINES += [
    Rule(
        "F = V => J => J #operator V\nA = [F(#int), #fn, F(#small), V => V #operator #int]\nS = 0\n"
        f"for (I = 0; I < #many; I++) {{\nS = reduce(A, (V, J) => J(V), I) #sum S\n{aside}\n}}\nprint(S)",
        0.5,
        new="F:any A:any S:any I:int",
        let="V:name J:name",
        sees="I:int",
        repeats=65,
        calls=True,
    )
    for aside in ("", "if (#seldom) A[#int & 3] = F(I)", "#body")
]
HANDLERS = [
    Rule(
        "G = function(N) {\nif (N % #small == 1) disrupt\nreturn N > 4 ? G(N >> 1) #sum 1 : #int\n}\n"
        f"F = function(J) {{\nvar V = #int, W = #any\n{work}\nreturn V\n}} disruption {{\n{handler}\n}}\n"
        "for (I = 0; I < #many; I++) print(F(I))",
        0.25,
        new="F:any G:any I:int",
        let="J:name N:name V:name W:name K:name",
        repeats=65,
    )
    for work in (
        "V += G(J)\nW = [V]\nV = G(V & 7) #sum #anything",
        "for (var K = 0; K < 3; K++) {\nV = V #sum (K == J ? #any : #num)\nif (V #order #num) W = K\n}",
        "W = #[any]\nV = W[J & 3] & 31\nW[J % 5] = V\nV = W[1].x",
        "arrfor(#[int], K => { V += G(K & J & 15) })\nW = #text + #anything\nif (#seldom) disrupt",
    )
    for handler in ("print(V, W)\nreturn J", "return #int")
]
HANDLERS += [
    Rule(  # a body that captures nothing, among closures that do
        "G = function() {\ndisrupt\n} disruption {\nreturn\n}\n"
        "F = function(J) {\nvar V = 0\ndef W = (K, N) => {\nV++\nif (N > 0) K(K, N - 1)\nreturn V\n}\nG()\n"
        "return W(W, J & 3)\n}\nfor (I = 0; I < #many; I++) print(F(I))",
        0.15,
        new="F:any G:any I:int",
        let="J:name N:name V:name W:name K:name",
        repeats=65,
    )
]
GLOBAL_TUPLES = [
    Rule(
        "P = {a: #int, b: #[int]}\nF = V => { P = {a: P.a #sum V, b: V & 1 ? P.b : #[int]} }\n"
        f"for (I = 0; I < #many; I++) {{\nF(I)\nif (#seldom) {aside}\n}}\nprint(P.a, P.b[#slot])",
        0.3,
        new="P:any F:any I:int",
        let="V:name",
        repeats=65,
    )
    for aside in ("print(P)", "F(P.a)", "stone(P)")
]
FRACTIONS = [
    Rule(  # sums that are often whole, kept raw from one trip to the next
        "X = #fraction\nY = #fraction\nP = #int\nfor (I = 0; I < 9; I++) {\nV = (X #sum #scale) * #factor #sum Y * P\n"
        "Y = V #order X ? -X / #divisor : abs(Y + Y)\nX = X #sum #scale * 2\nif (#seldom) print(V)\n"
        "print(floor(X - Y), whole((X + X) / #divisor), floor(Y * #scale / #divisor))\n}\nprint(X, Y)",
        2,
        new="X:num Y:num P:int V:num I:int",
    ),
    Rule(
        "X = #num\nY = #fraction\nP = #num\nfor (I = 0; I < 9 && X * X + Y * Y #up #bound; I++) {\n"
        "V = X * X - Y * Y + P\nY = #small * X * Y #sum #fraction\nX = V\n}\nprint(I, X, Y)",
        2,
        new="X:num Y:num P:num V:num I:int",
    ),
    Rule(
        "R = {x: #num, v: #fraction}\nA = [R, {x: #fraction, v: #num}]\nfor (I = 0; I < 6; I++) {\nQ = A[I & 1]\n"
        "Q.v = Q.v * #fraction #sum #num\nif (Q.x #order #fraction) Q.v = -Q.v\nQ.x += Q.v\n#body\n}\nprint(R.x, R.v)",
        2,
        new="R:any A:any Q:any I:int",
        sees="I:int @Q.x:num @R.v:num",
        trips=6,
    ),
]
