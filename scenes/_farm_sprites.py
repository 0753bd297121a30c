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
COW, SUNFLOWER, WINDOW, CAT, HEN, BARREL, PUMPKIN, POST = _sheet("""
    ..Z.....Z................ ..Y.Z.Y.. ...aaaaaaaaaaaaa... O....O.... ..QQ...... ..ddddd.. .....DC.... .e.
    ..e.www.e................ ..ZZYZZ.. AAAaeeeeeeeeeeeaAAA OO..OO.... .QwwQ...w. .dbbbbbd. ..)**CB)).. edc
    qqwwwwqqqqq.wwwwwwwww.... YZYbbbYZY A]]aellllellllea]]A O*OO*O.... .wkww..ww. edbaaabdc .)*(**)())( dcb
    yqwwwwqqqqywwqqqwwwwwwx.. .ZbcbbaY. A[[aemopoemopmea[[A *k**k*...w YYwwwwwwwx deeeeddcb )*)(*)))()( dcb
    ..wkwwqkq.twqqqqqwwwwqqx. ZYbbbaaYX A]]aeoponeopnnea]]A *k**k*...O .Qwwwvwvwx rssrrrrqq )*)(*)))()( dcb
    ..wkwwwkw.twqqqqwwwwqqqx. .YYaaaYX. A[[aeeeeeeeeeeea[[A O*yw*O...N ..wwwxvvxv dedcdccbb )))())))()( dcb
    ..wwwwwwwkwwwqqwwwwwqqqx. YXYYXYYXX A]]aeponnennnoea]]A .NwwNOO..O ..xwwwxxv. dedcdccbb ())()))(((( dcb
    .zzzzzzzzzkwwwwwwwwwwqtx. ..X.C.X.. A[[aennnnennonea[[A .OwwO*NO.N ...vvvvv.. rssrrrrqq .(((((((((. cbb
    .zWzzzzzWykwwwwwqqwwwwt.q ....D.... AAACRDCyzCDQRCzyAAA .OwwOONOO. ....X.X... .dccccbb.
    .yzzzzzzyyktwwwqqqqwwwt.q .ED.D.... ..CQQCDWyDCQQDyWC.. .wNNwONNN.
    ..kkkYYkkkttwwwqqqqwwtt.. .DDCD.ED. ..aeeeeeeeeeeeeda..
    ....kYXtttttttttqqttttt.. ...CDCDC. ..acccccccccccbba..
    ......wt.ts....yzy.wt.s.. ....C.... ..aaaaaaaaaaaaaaa..
    ......wt.ts........wt.s.. ....C....
    ......qq.qq........qq.q..
""")
CABBAGE, HEART, SUN, REEDS, CARROT, DUCK, BERRY, ROCK, LILY = _sheet("""
    ...]]]... .QQ.QQ. ...Y... ..b.... E..E..D ..[[...... ..EED... ...tttt... ..EEDD..
    .]]===][. QwRQQQQ .YZZZY. ..a..b. DE.D.DC .[k[B..... .EDDDwD. .tttttsss. .EDDDDD.
    ]=[====[] QRQQQQP .ZZZYY. b.D..a. .DCDDC. YY[BB....w DQRDCDCC stttssssrr EDDD..DC
    ]][]==][] QQQQQQP YZZYYYX a.D..D. ..CDC.. ..ww.tttw. DQQCCRQC sssssrsrrr .DDDC...
    []][]][][ .QQQQP. .ZYYYX. D.C.DC. ..*)(.. .bctsrrsst .CCCBQP. rsssrrrrqq ..CCC...
    .[]][[][. ..QQP.. .YYXXX. .DC.C.. ..))(.. .bbsssstt. ..BBBB.. .rrrrqqqq.
    ..[[[[[.. ...P... ...X... .CCDC..
""")
FLOWER, TOADSTOOL, CHICK, TUFT, APPLE = _sheet("""
    .w. .QwQ. .ZZ.. ..1.. RQ
    wYw QQQQw )kZ.Z 1.1.1 QP
    .w. PwPPP .ZZZY .111.
    .C. ..x.. .YYY.
    0C0 ..v..
""")
