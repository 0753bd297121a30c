"""Art for the sprites scene. The digits 1 to 3 are a team's ramp, from dark to light."""

KNIGHT = """
    ......kkkk......
    ....kk2333k.....
    ...k1222kkk.....
    ...k1kkmwwwk....
    ...kkmmmwwwwk...
    ....kmmmmwwwk.k.
    ....kMmkkkkkkkwk
    ....kMmkskskkkwk
    ....kMmmmkmwkkwk
    .....kMMmkmk.kwk
    .kkkkkkkkkkkkkwk
    kmwwwwmk233mkkwk
    km2332mk223kmyyy
    km2yy2mk222kMssk
    km1yy2mkbybkkkbk
    km1122mk122k..k.
    .km11mk1122k....
    ..kmmkMkkkmk....
    ...kkMmk.kmwk...
    ....kbbk.kbbbk..
    ....kkkk.kkkkk..
"""
MAGE = """
    ...kkkk.........
    ..k1223k......k.
    .k1kk223k....k3k
    ..k.k1223k..k3w3
    ....k12223k..k2k
    ...kyyyyyyk..kyk
    .kk112222233kkbk
    k1111222222233bk
    .kkkmSSSSSSkkkbk
    ...kmskssksk.kbk
    ...kmsssSssk.kbk
    ...kkwwwwwwkkkbk
    ..k12kwwwwk33ssk
    .k122kmwwwk22Ssk
    .k1222kmwk2kkkbk
    .kss122kk23k.kbk
    ..kk1222223k.kbk
    ..k11221223k.kbk
    ..k112212223kkbk
    ..kyyyyyyyyykkbk
    ..kkkkkkkkkkk.k.
"""
ARCHER = """
    ................
    ................
    .....kkkkk......
    ...kk22333k.....
    ..k12222233k....
    .k1122kkkk23k...
    ..kk2kbbbbk2kk..
    ...k1kbsssbkkyk.
    .w.k1kskskskmkyk
    kwwk1kSssssk.mbk
    .kbkk1kSSSkk.mkb
    .kbk1222233k.mkb
    .kk122b2223kkkkb
    ..k12k2b2222sssy
    ..kssk22b2kkkkkb
    ...kkbbbybk..mkb
    ...k1122223k.mbk
    ...kkkkkkkkkmkyk
    ....kMk.kMk.kyk.
    ....kbbkkbbk.k..
    ....kkkkkkkk....
"""
BANNER = """
    kkkkkkkkkkkkkkkkk
    kybbbbbbbbbbbbbyk
    kkk11111111111kkk
    ..k13222222231k..
    ..k13222222231k..
    ..k13w22w22w31k..
    ..k13ww2w2ww31k..
    ..k13wwwwwww31k..
    ..k13wwwwwww31k..
    ..k13222222231k..
    ..k132yyyyy231k..
    ..k13222222231k..
    ..k13222222231k..
    ..k11322222311k..
    ...k113222311k...
    ....k1132311k....
    .....k11311k.....
    ......k111k......
    .......kyk.......
    ........k........
"""
TORCHES = (
    "..y.. ..y.. .yyy. .ywy. .ywy. kMmMk .kbk. .kbk. ..k..",
    ".y... ..yy. .yyy. .ywy. .ywy. kMmMk .kbk. .kbk. ..k..",
    "..... ...y. ..yy. .yyy. .ywy. kMmMk .kbk. .kbk. ..k..",
)
