"""Art for the farm scene: its colours, and its sprites side by side on sheets."""

from itertools import zip_longest

from ._art import Cells, parse, rgb

# Each material's keys and shades, from dark to light.
_RAMPS = {
    "k": "2b1b2e",  # outline
    "01234": "4d8e55 6cad56 7fbb59 8ec660 b9df7c",  # grass
    "ABCDE": "1b3640 215649 2e774b 4b9a48 8bc84e",  # leaves
    "5678": "ab7c55 cfa56d deb77b ebc98f",  # path
    "FGHI": "4c2e33 694037 7b4f3c 956646",  # soil
    "abcde": "562f38 814b39 a5683f b67946 dda765",  # wood
    "fghij": "69263c 9b393f c04e41 d16146 ee935f",  # tiles
    "lmnop": "2a5896 347ab8 3e8bc4 6cbbdd c6eff1",  # water
    "qrst": "494867 717791 9aa1b2 c6c9cf",  # stone
    "uvxw": "bd9c89 e0c8a7 f1e0bc fdf8ed",  # plaster and paper
    "JKL": "c7765d efa880 fdd1a5",  # skin
    "MNO": "873227 c35829 e9853a",  # ginger
    "PQR": "9d173b e72b45 ff7b79",  # red
    "STU": "2c3372 4057a9 6586d3",  # denim
    "VWyz": "7f3a69 c6618f ef93b0 fcc5ce",  # blossom
    "XYZ": "c6882d f1bf3d fee583",  # straw
    "()*": "b5491b f07b19 ffad3e",  # pumpkin
    "[]=": "388877 69bd96 b3e8b4",  # cabbage
    "<>": "6c43b2 a57de8",  # violet
}
LEGEND = "".join(_RAMPS)
PALETTE = rgb(" ".join(["000000", *_RAMPS.values()]))


def _sheet(art: str) -> list[Cells]:
    """One sprite for each column of words; the tallest come first."""
    columns = zip_longest(*map(str.split, art.strip().splitlines()), fillvalue="")
    return [parse(" ".join(column), LEGEND) for column in columns]


PORTRAIT, SCARECROW, WELL, FARMER, DOOR = _sheet("""
    ..........kkkkkkkk.......... .......<>>....... ..iijiijiijiijiih.. ....ZZZZYY.... .....ssttss.....
    ........kkZZZZZZYYkk........ ......<>>><...... .ihhghhghhghhghhgg. ...ZZZYYYYX... ...ttraaaartt...
    .......kZZZZZYZYYYYXk....... ......<>><<...... .jiijiijiijiijiihh. ...QRQQQQPP... ..sraabbbbaars..
    ......kYZZYZZYYYYXYXXk...... ......YYYXX...... ihhghhghhghhghhghgg ZZZZZZYYYYYYYX .traccbddbccart.
    ......kQRRRQQQQQQQQPPk...... ...<>>>>><<<<<... fffffffffffffffffff .YXXXXXXXXXXX. .sabdcbddbdcbas.
    ...kkkkQQQQQQQQQQPPPPkkkk... .....uuuuuuu..... ..ba...........ba.. ..MNOONNONNM.. tracdcaaaadcbart
    .kkZZZZZZZZZZZZYYYYYYYYYYkk. .....vkxxxkv..... ..cbddddeveedddcbs. ..NONLLNLLNN.. sracdaZZZYacbars
    kZZZYZZYYYYYYYYYYYYYYXYYXYXk .....vxx)xxv..... ..cb.....v.....cb.s ..NLLkLLkLLN.. rracdaZYYYacbarr
    kYYYYXXkkkkkkkkkkkkkkXXXXXXk .....uvbvbvu..... ..cb....ddc....cb.. ..NLLkLLkLLN.. tsacdcaaaadcbast
    .kkXXkkMMMMMMMMMMMMMMkkXXkk. ......QQQQP...... ..cbttttcbbttttcb.. ..NKyLLLLyKN.. ssacdcbddbdcbass
    ...kkMNNOONNNOONMNNONNMkk... Z.TUUUTQQPTUUTT.Z .tcbqqqqqqqqqqqcbs. ..OkkKLLKkkO.. rraqqqqddbdcbarr
    ....kNNOONMNOONMKMNNONMk.... YZTUTTTTQTTTTTSZY ttsqSSSlllllSSSqssr ..QwTwwwwTxQ.. tsacdcbddbdcbast
    ....kNONNMKMNNMKLLKMNNMk.... Y.SSSSTTPTTSSSS.X tttsqSllmollllqsssr .wwxTUUUUTvxx. ssacdcbddbZYbass
    ....kNNMKLLLKKLLLLLLKMNk.... ......TTTYYS..... sttttttttttssssssrr .LLkYTTTTYkLK. rracdcbddbYXbarr
    ....kNMLkkkLLLLLLkkkLMNk.... ......TTTYXS..... rssrsssrsssrrrqrrrq .KKkTTUUTSkKK. tsacdcbddbdcbast
    ....kNKkwAALLLLLLwAAkKNk.... ......STSTSS..... srrrrrrrrrrqqqqqqqq ....TTTTTS.... ssaqqqqddbdcbass
    ....kNKLAAALLLLLLAAALKNk.... ......YZYXYX..... ssssrsssrssrrqrrrqq ....TS..TS.... rracdcbddbdcbarr
    ....kMKLCDCLLLLLLCDCLKMk.... ......Y.cb.X..... .rssrsssrsrrrqrrqq. ...cbb..bbc... ssabbbbbbbbbbass
    ....kMKyyLLLLLKLLLLyyKMk.... ........cb....... ...rrrrrrrrqqqqq...
    ....kNMKLLLPLLLLPLLLKMNk.... ........cb.......
    ...kNOMkKLLLPPPPLLLKkMONk... ........cb.......
    ...kMNNkkJKLLLLLLKJkkNNMk...
    ...kNOMk.kkJKKKKJkk.kMONk...
    ...kMNNkkkxkJJJJkxkkkNNMk...
    ..kkQQQkTUwwKKKKwwUTkQQQkk..
    .kwkNONkTUxwwKKwwxUTkNONkxk.
    kwwxkNkxTYTTTTTTTTYTxkNkxxvk
    kwwxxkxxSTTUUUUUUTTSxxkxxxvk
""")
COW, SUNFLOWER, WINDOW, TRUNK, ROOF, FURROW, JETTY = _sheet("""
    ..Z.....Z................ ..Y.Z.Y.. ...aaaaaaaaaaaaa... ..aaaaaa.. ggfggg HHHHHHHHH eddbeddbeddb
    ..e.www.e................ ..ZZYZZ.. AAAaeeeeeeeeeeeaAAA ..aaaaaa.. ijihhg HHHHHIIHH ecdbecdbecdb
    qqwwwwqqqqq.wwwwwwwww.... YZYbbbYZY A]]aellllellllea]]A ..aaaaaa.. iihhhg HHHHHHHHH eddbeddbeddb
    yqwwwwqqqqywwqqqwwwwwwx.. .ZbcbbaY. A[[aemopoemopmea[[A ..aaaaaa.. iihhhg HHHHHHHHH eddbeddbeddb
    ..wkwwqkq.twqqqqqwwwwqqx. ZYbbbaaYX A]]aeoponeopnnea]]A ..aaaaaa.. hhhhgf HHHHHHHHH eddbedcbeddb
    ..wkwwwkw.twqqqqwwwwqqqx. .YYaaaYX. A[[aeeeeeeeeeeea[[A ..baaaba.. fggggf HHHHHHHHH eddbedcbeddb
    ..wwwwwwwkwwwqqwwwwwqqqx. YXYYXYYXX A]]aeponnennnoea]]A ..cbbaba.. gggggf HHHGGHHHH eddbeddbeddb
    .zzzzzzzzzkwwwwwwwwwwqtx. ..X.C.X.. A[[aennnnennonea[[A ..cdbbba.. hhgiji GGGGGGGGG ecdbecdbecdb
    .zWzzzzzWykwwwwwqqwwwwt.q ....D.... AAACRDCyzCDQRCzyAAA ..cdbcba.. hhgiih GGFFFGGGG bbbabbbabbba
    .yzzzzzzyyktwwwqqqqwwwt.q .ED.D.... ..CQQCDWyDCQQDyWC.. ..cbccba.. hhgiih GGGGGGGGG .cb.........
    ..kkkYYkkkttwwwqqqqwwtt.. .DDCD.ED. ..aeeeeeeeeeeeeda.. .cdbcbbba. hgfhhh IIIIHIIII .ba.........
    ....kYXtttttttttqqttttt.. ...CDCDC. ..acccccccccccbba.. cbb.bb.baa ggfggg
    ......wt.ts....yzy.wt.s.. ....C.... ..aaaaaaaaaaaaaaa..
    ......wt.ts........wt.s.. ....C....
    ......qq.qq........qq.q..
""")
CAT, CLUMP, HEN, BARREL, PUMPKIN, POST, CABBAGE, HEART, SUN, REEDS, STONES = _sheet("""
    O....O.... ....3333.... ..QQ...... ..ddddd.. .....DC.... .e. ...]]]... .QQ.QQ. ...Y... ..b.... qqqqqqqq
    OO..OO.... ..33443333.. .QwwQ...w. .dbbbbbd. ..)**CB)).. edc .]]===][. QwRQQQQ .YZZZY. ..a..b. tttssrst
    O*OO*O.... .3443334333. .wkww..ww. edbaaabdc .)*(**)())( dcb ]=[====[] QRQQQQP .ZZZYY. b.D..a. ssssrrss
    *k**k*...w 334333333333 YYwwwwwwwx deeeeddcb )*)(*)))()( dcb ]][]==][] QQQQQQP YZZYYYX a.D..D. rrrrrrrr
    *k**k*...O 333333333333 .Qwwwvwvwx rssrrrrqq )*)(*)))()( dcb []][]][][ .QQQQP. .ZYYYX. D.C.DC. srtttsss
    O*yw*O...N 233333333332 ..wwwxvvxv dedcdccbb )))())))()( dcb .[]][[][. ..QQP.. .YYXXX. .DC.C.. rrsssssr
    .NwwNOO..O 223233332322 ..xwwwxxv. dedcdccbb ())()))(((( dcb ..[[[[[.. ...P... ...X... .CCDC.. qqrrrrrq
    .OwwO*NO.N 122223322221 ...vvvvv.. rssrrrrqq .(((((((((. cbb
    .OwwOONOO. .1221222121. ....X.X... .dccccbb.
    .wNNwONNN. ..11.111.1..
""")
CARROT, DUCK, BERRY, ROCK, LILY, FLOWER, TOADSTOOL, CHICK, TUFT = _sheet("""
    E..E..D ..[[...... ..EED... ...tttt... ..EEDD.. .w. .QwQ. .ZZ.. ..1..
    DE.D.DC .[k[B..... .EDDDwD. .tttttsss. .EDDDDD. wYw QQQQw )kZ.Z 1.1.1
    .DCDDC. YY[BB....w DQRDCDCC stttssssrr EDDD..DC .w. PwPPP .ZZZY .111.
    ..CDC.. ..ww.tttw. DQQCCRQC sssssrsrrr .DDDC... .C. ..x.. .YYY.
    ..*)(.. .bctsrrsst .CCCBQP. rsssrrrrqq ..CCC... 0C0 ..v..
    ..))(.. .bbsssstt. ..BBBB.. .rrrrqqqq.
""")
