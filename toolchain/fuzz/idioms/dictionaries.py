"""Idioms that use records as dictionaries."""

from toolchain.fuzz.rules import Rule, rules

DICTIONARIES = [
    *rules("#dict[#entry] = #int", weight=12),
    *rules("delete #dict[#entry]", "print(#dict[#entry], #entry in #dict)", weight=6),
    *rules("#dict.#plain = #int", "delete #dict.#plain", "print(#dict.#plain)", "print(array(#dict))", weight=2),
    Rule("K = #entry\nif (K in D) D[K] += #small\nelse D[K] = #small\nprint(D[K])", 6, new="K:any", use="D:dict"),
    Rule("K = #entry\nP = D[K]\n#body\nD[K] = (D[K] || 0) + 1\nprint(P, K in D)", 6, new="K:any P:any", use="D:dict"),
    Rule(
        "K = #entry\nD[K] = #int\nP = E[K]\ndelete E[#bool ? K : #entry]\nprint(P, D[K], K in D)",
        4,
        new="K:any P:any",
        use="D:dict E:dict",
    ),
    Rule(
        "D = {}\nfor (I = 0; I < #size; I++) {\nD[text(I & 3)] = I\nK = text(#int & 3)\n"
        "if (K in D) delete D[K]\nprint(K in D, D[K])\n}",
        8,
        new="D:any K:any I:int",
        sees="I:int",
        repeats=8,
    ),
    Rule(
        "for (I = 0; I < #many; I++) {\nif (#bool) D[#entry] = I\nelse delete D[#entry]\n}",
        6,
        new="I:int",
        use="D:dict",
        sees="I:int",
        repeats=65,
    ),
    Rule(
        "A = array(D)\nfor (I = 0; I < length(A); I++) print(D[A[I]], A[I] == #entry, A[I] in #dict)",
        3,
        new="A:any I:int",
        use="D:dict",
    ),
    Rule(
        "A = [{n: 1}, {n: 2}, #any]\nfor (I = 0; I < #many; I++) {\nK = A[#int & 3]\n"
        "if (K in D) delete D[K]\nelse if (is_record(K)) D[K] = I\n}\nprint(D[A[0]], D[A[1]])",
        2,
        new="A:any K:any I:int",
        use="D:dict",
    ),
    *(
        Rule(
            f"D = {{}}\nfor (I = 0; I < #many; I++) {{\nK = {key}\nif (!D[K]) D[K] = [I]\nelse if (#bool) delete D[K]\n"
            f'if (#seldom) D[text(array({key}), "")] = [0]\nif (K in D) D[K][] = I\n}}\nprint(D, D[#entry])',
            0.7,
            new="D:any K:any I:int",
            sees="I:int",
            repeats=65,
        )
        for key in (
            "`k${#int}`",
            '`${["a", "b:", #word][I & 3]}${#int}`',
            'text([I & 3, #int], ";")',
            "`at ${I % 5 - 2}/${#int}`",
            '`${["a", "bc", #word][I & 3]}_${I & 1}`',
            '["a", "bc"][I & 1] + (#bool ? #word : "d")',
            'upper(["ab", "c", #word][I % 3])',
        )
    ),
    Rule(
        """D = use("json").decode('{"a": [1, 0.5, {}], "1": "b", "c": {"a": null}}')\n#body\n"""
        "if (#bool) D.a[] = #int\nprint(D[#entry], D.c[#word], array(D), D)",
        new="D:any",
    ),
    Rule(
        "A = [{a: #int, b: #any}, {b: #int, a: 1, c: #text}, {}, #bool ? {c: 2} : #rec]\nfor (I = 0; I < 9; I++) {\n"
        "R = A[I & 3]\narrfor(array(R), K => {\nprint(K, R[K])\n})\n#body\n}",
        2,
        new="A:any R:any I:int",
        let="K:name",
        sees="I:int",
        repeats=9,
    ),
    Rule(
        "A = [{a: #int, b: #any}, {b: #int, a: 1}]\n"
        "arrfor(A, R => arrfor(array(R), K => {\nprint(R[K])\nR.#plain = #int\n}))",
        new="A:any",
        let="K:name R:name",
    ),
    Rule("stone(#dict)", rare=True),
]
DICTIONARIES += [
    Rule(  # the keys that are stored are few, and those that are sought need not be
        f"D = {{}}\nS = []\nfor (I = 0; I < #many; I++) {{\nif (#bool) D[{key.format('I & 7')}] = {stored}\n"
        f"if (#seldom) delete D[{key.format('#int')}]\nS[] = D[{key.format('#num')}]\n"
        f"{aside.format(key.format('I - 3'))}\n}}\nprint(S)",
        0.4,
        new="D:any S:any I:int",
        repeats=65,
    )
    for key in ("text({})", "`${{{}}},${{[1, -2, 0][I & 3]}}`", '`${{["a", "b:", "a-"][I % #step]}}${{{}}}`')
    for stored in ("I", "#any")
    for aside in ("S[] = {} in D", "if (#seldom) D = {{}}\nS[] = D[{}]", "if (I > 60) S[] = length(array(D))")
]
DICTIONARIES += [
    Rule(  # its keys are characters, or nearly all are
        f'D = {{}}\nV = lower("Just a Few 0 Words") + #word\nS = []\nfor (I = 0; I < #many; I++) {{\n'
        f"D[V[{at}]] = {stored}\nS[] = D[#bool ? V[#int & 15] : #text]\n{aside}\n}}\nprint(S)",
        0.4,
        new="D:any V:text S:any I:int",
        let="K:name",
        repeats=65,
    )
    for at in ("I & 7", "#int & 15")
    for stored in ("I", "#any")
    for aside in ("if (#seldom) arrfor(array(D), K => { S[] = [K, D[K]] })", "delete D[#letter]\nS[] = #letter in D")
]
DICTIONARIES += [
    Rule(  # many records list the named keys that they gain
        f'A = array("a b c of the 1 x0 y z é", " ")\nG = array(#many, J => ({made}))\nfor (I = 0; I < 99; I++) {{\n'
        f"R = G[#int & 3]\nif (#bool) R[A[I % 10]] = #any\nelse {other}\n"
        "if (#seldom) print(array(R), find(A, #text), find(A, A[I % 11]))\n}\nprint(G[0], G[1])",
        0.5,
        new="A:any G:any R:any I:int",
        let="J:name",
        repeats=99,
    )
    for made in ("{}", "{n: J}", "{b: J}")
    for other in ("delete R[A[I % 7]]", "R.z = I", "G[#slot] = record(R)")
]
DICTIONARIES += [
    Rule("S = []\narrfor(array(D), K => { S[] = number(K) })\nprint(S)", 2, new="S:any", use="D:dict", let="K:name")
]
DICTIONARIES += [
    Rule(  # its keys are gone through while it changes
        f"D = {{}}\nS = []\nfor (I = 0; I < 9; I++) {{\nD[{key}] = #any\n"
        f"arrfor(array(D), K => {{\nS[] = [K, D[K]]\nif (I == 4 || #seldom) {aside}\n}})\n}}\nprint(S)",
        0.5,
        new="D:any S:any I:int",
        let="K:name",
        repeats=9,
    )
    for key in ("#text", "text(I * #small)", '["a", "b", "of", "z"][#int & 3]', "{x: I}")
    for aside in ("D[K] = #any", "D[#word] = I", "delete D[K]", "D = record(D)")
]
DICTIONARIES += [
    Rule(  # it gains and loses named keys between copies
        f"D = {start}\nS = [D]\nfor (I = 0; I < 9; I++) {{\nD = record(S[#int & I])\n"
        f'D[["a", "b", "of", "z"][#int & 3]] = #any\nif (#bool) {aside}\nS[] = D\n}}\nprint({shown})',
        0.15,
        new="D:any S:any I:int",
        repeats=9,
    )
    for start in ("{}", "{x: 1, b: 2}")
    for aside in ("delete D.of", 'delete D[["a", "b"][I & 1]]', "D.y = I", "print(record({z: 0}, D))", "stone(D)")
    for shown in ("S", "array(D)", 'D.a, "z" in S[4]')
]
DICTIONARIES += [
    Rule(  # its keys keep to one alphabet, but not those that are sought
        f"D = {{}}\nA = {words}\nS = []\nfor (I = 0; I < 40; I++) {{\nD[{key}] = I\n"
        'S[] = D["`az{AZ/09"[#int & 7]]\n}\nprint(S, D[#letter])',
        0.4,
        new="D:any A:any S:any I:int",
        repeats=40,
    )
    for words in ('["az", "za"]', '["AZ", "ZA"]', '["09", "90"]', '["az", "A0"]')
    for key in ("A[#int & 1][I & 1]", "upper(A[I & 1][#int & 1])", "lower(A[I & 1][#int & 1])")
]
DICTIONARIES += [
    Rule(  # its keys are few, and it is copied while the old one lives on
        f"D = {start}\nS = []\nfor (I = 0; I < 40; I++) {{\nE = record(D) || {{}}\nE[{key}] = #any\n"
        f"S[] = {seen}\nif (#bool) D = E\n}}\nprint(S)",
        0.3,
        new="D:any E:any S:any I:int",
        repeats=40,
    )
    for start in ("{}", "null")
    for key in ('"pitfall"[I % 7]', "text(#int & 7)")
    for seen in ("[D[#entry], E.t, is_record(D), is_array(D)]", 'text(array(D) || [], "") + text(array(E), "")')
]
DICTIONARIES += [
    Rule(  # it is merged with others again and again
        f"A = [{{a: 1}}, {{of: #any, b: 2}}, #rec, #dict]\nD = {start}\nS = []\nfor (I = 0; I < 12; I++) {{\n"
        f"S[] = D\nD = record(D, {more})\nif (#seldom) D.z = I\n}}\nprint(S)",
        0.3,
        new="A:any D:any S:any I:int",
        repeats=12,
    )
    for start in ("{}", 'record(["b", "z"], 0)', "#dict")
    for more in ("A[I & 1]", "A[#int & 3]", "{b: I, [#entry]: #any}", "D")
]
DICTIONARIES += [
    Rule(  # constants of many shapes meet
        f'A = [{{a: 1}}, {{b: 2, a: null}}, {{of: "x", b: 3}}, {{}}, {{z: [4], of: 5, a: 6}}, {last}]\nS = []\n'
        f'for (I = 0; I < 24; I++) {{\nD = A[I % 6]\nK = ["a", "b", "of", "z"][#int & 3]\n{use}\n}}\nprint(S)',
        0.12,
        new="A:any D:any S:any K:any I:int",
        repeats=24,
    )
    for last in ("{b: 7, z: 8}", "#rec")
    for use in (
        "S[] = [D[K], D.b, A[1].a]",
        "S[] = [D[K], K in D, meme(D).of, K in meme(D)]",
        "S[] = [D.a, array(D), length(array(D))]",
        "S[] = [D[K], record(D, {b: I}), D]",
        "D = record(D, A[#int & 3])\nD[K] = I\nS[] = D",
        "D = record(D)\ndelete D[K]\nS[] = [array(D), D.a, A[I & 3][K]]",
    )
]
