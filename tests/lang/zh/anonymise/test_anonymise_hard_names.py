"""Names that are words, compound, transliterated or rare, wherever a judgment puts a person. All are invented."""

import re

import pytest
from civil_samples import ANONYMISER, PARTS, READER, judgment_text

NAMES = "高兴 方圆 江山 夏天 于飞 上官婉 司马长风 买买提·艾力 热合曼.阿不都 乌兰其其格 扎西顿珠 王𬱖 禤国维".split()  # noqa: SIM905
DATE = "二〇二一年六月八日"
PLACES = {
    "party": {"parties": "原告：周海燕，女。\n被告：{}，住浏阳市。"},
    "agent": {"parties": PARTS["parties"] + "\n委托代理人{}，湘江律师事务所律师。"},
    "shared agent": {"parties": PARTS["parties"] + "\n两被告共同委托代理人{}，湘江律师事务所律师。"},
    "second agent": {"parties": PARTS["parties"] + "\n委托诉讼代理人：李建国（特别授权）、{}，湘江律师事务所律师。"},
    "after a comma": {"parties": PARTS["parties"] + "\n法定代表人，{}，经理。"},
    "sole judge": {"opening": "原告周海燕与被告陶建明民间借贷纠纷一案，由审判员{}独任审理。本案现已审理终结。"},
    "run-on signature": {"signature": f"审判长{{}}人民陪审员李建国{DATE}书记员汤小雨"},
    "clerk": {"signature": f"审判员李建国\n{DATE}\n书记员{{}}\n附相关法律条文"},
    "witness": {"facts": "经审理查明，被告向原告借款5万元。证人{}出庭作证。"},
    "outsider": {"facts": "经审理查明，案外人{}驾驶轿车与原告相撞。"},
}


def hidden(**parts):
    return ANONYMISER.judgment(READER.cut(judgment_text(**parts))).text


@pytest.mark.parametrize("place", PLACES)
def test_a_name_goes_wherever_people_are_listed(place):
    texts = {name: hidden(**{part: text.format(name) for part, text in PLACES[place].items()}) for name in NAMES}
    assert [name for name, text in texts.items() if name[-2:] in text] == []


@pytest.mark.parametrize("name", ["高兴", "上官婉", "司马长风", "扎西顿珠"])
def test_a_spaced_out_signature_goes(name):
    text = hidden(signature=f"审　判　长　　{'　'.join(name)}\n{DATE}")
    assert name[-1] not in text[text.index("审　判　长") :]


@pytest.mark.parametrize(
    "words",
    [
        "委托代理人(特别授权)刘某，1964年7月19日。",
        "邵某，女，汉族，1964年7月19日出，住浏阳市。",
        "邵某，女，1964年7月19日、出生，",
        "邵某，女，1964年生。",
        "出生日期：19640719。",
        "出生年月：1964.07。",
        "邵某（1964年7月19日）系原告之父。",
        "1964年7月19日，女儿邵某出生。",
        "1964年7月19日原告在医院分娩一男婴。",
    ],
)
def test_no_part_of_a_birthday_stays_in_a_civil_judgment(words):
    assert not re.search("1964|7月|19日", hidden(facts=f"经审理查明，借款属实。\n{words}"))


@pytest.mark.parametrize(
    "text",
    [
        "另查明，该公司的法定代表人为刘某。销售商的法定代表人同为一人。",
        "被告:武汉京华盛达科技有限公司，住所地武汉市。",
        "委托代理人（特别授权）未到庭。证人应当出庭，证人均未到庭。",
        "原告购买了葛根粉30盒，其拉丁文名为Pueraria。",
        "本案由审判员担任审判长，与人民陪审员组成合议庭。",
    ],
)
def test_firms_and_wording_stay(text):
    assert ANONYMISER.text(text).text == text


def test_a_court_keeps_a_name_that_a_party_shares():
    assert ANONYMISER.text("岳阳市中级人民法院\n被告：岳阳，男。").text == "岳阳市中级人民法院\n被告：岳某，男。"


def test_file_names_lose_their_people_and_stay_apart():
    names = ["高兴诉方圆.txt", "周海燕.docx", "周海燕民间借贷.html", "2019/扎西顿珠与某公司买卖合同纠纷.txt"]
    done = [ANONYMISER.file_name(name, (), f"c-{n:016}") for n, name in enumerate(names)]
    assert len(set(done)) == len(names)
    assert all(re.fullmatch(r"(2019/)?××\w{6}\.\w+", name, re.ASCII) for name in done)
    assert ANONYMISER.file_name("民事判决书2019.jsonl") == "民事判决书2019.jsonl"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("书记员苏某、打印:扈晓兰校对:谭某", "书记员苏某、打印:扈某校对:谭某"),
        (
            "故诉至法院。纳萍在举证期限内提交书面答辩称，不同意。",
            "故诉至法院。纳某在举证期限内提交书面答辩称，不同意。",
        ),
        ("该局向一同举报的杭磊进行了反馈。", "该局向一同举报的杭某进行了反馈。"),
        ("后赵某与陈骉、何某、代顺发、胡某到场。", "后赵某与陈某、何某、代某、胡某到场。"),
        ("王某乙、刘逢吉负连带责任。", "王某乙、刘某负连带责任。"),
        ("其在三组袁付山家中见到蒋庚锡（另案处理）。", "其在三组袁某家中见到蒋某（另案处理）。"),
        ("该车载被害人袭祥林自南向北行驶，被害人袭祥林无责。", "该车载被害人袭某自南向北行驶，被害人袭某无责。"),
        ("被告：周海燕，女。周海燕、代顺发、胡某到场。", "被告：周某，女。周某、代某、胡某到场。"),
        ("证据为电工余志东的证明。", "证据为电工余某的证明。"),
    ],
)
def test_someone_named_only_once_goes(text, expected):
    assert ANONYMISER.text(text).text == expected


@pytest.mark.parametrize(
    "stem",
    ["zhang_san", "ZhangSan", "san.zhang", "lisi-theft", "john_smith", "Иван_Петров", "김민수", "張三", "盗窃张三"],
)
def test_a_person_goes_from_a_file_name_in_any_script(stem):
    assert ANONYMISER.file_name(f"{stem}.docx") == "××.docx"
    assert ANONYMISER.file_name(f"2019/{stem}.jsonl:7", (), "c-0123456789abcdef") == "2019/××abcdef.jsonl:7"


def test_ordinary_file_names_stay():
    names = ["cail2018.jsonl:1412", "data_test.json", "my-cases.csv.gz", "judgment-12.txt:1", "交通肇事罪.xlsx", "诈骗"]
    assert list(map(ANONYMISER.file_name, names)) == names


@pytest.mark.parametrize(
    "text",
    [
        "被告:乔盛健康食品科技有限公司，住所地浏阳市。原告向乔盛健康食品科技有限公司付款。原告诉乔盛健康食品科技有限公司。",
        "被告金瑞和泰公司未到庭。货物由被告金瑞和泰公司发出，被告金瑞和泰公司应退款。",
        "被告:岳阳宏远投资咨询有限公司，住所地岳阳市。事故经岳阳市公安局处理。",
        "该茶的广告写有养颜安神、提神等字样。",
        "三七又名“金不换”；该产品的配料包含“丁香叶”。",
        "被告人周某谎称其居住的浏阳市白沙镇石桥村南口拓宽修路，骗取现金。",
    ],
)
def test_a_sign_that_things_have_too_makes_no_person(text):
    assert ANONYMISER.text(text).text == text.replace("白沙镇石桥村", "×××")


@pytest.mark.parametrize(
    "text",
    [
        "被告人高林盗窃华联超市的香烟。",
        "案外人高林驾驶华联公司的货车。",
        "案外人高林与华联公司订立合同。",
        "被告人周某又名“高林”，住浏阳市。",
        "被告人周某伙同“高林”（另案处理）窃得香烟。",
    ],
)
def test_a_person_beside_a_firm_or_in_quotes_goes(text):
    assert "高林" not in ANONYMISER.text(text).text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("被告人覃某及被告人路长远将蓝某打伤。", "被告人覃某及被告人路某将蓝某打伤。"),
        ("覃某伙同蒲万里、闫冬至（均另案处理）行窃。", "覃某伙同蒲某、闫某（均另案处理）行窃。"),
        ("覃某纠集周自由、王某到场。", "覃某纠集周某、王某到场。"),
        (
            "覃某与蓝某、高三保及白玉堂斗殴，高三保持木棍，白玉堂持锹。",
            "覃某与蓝某、高某及白某斗殴，高某持木棍，白某持锹。",
        ),
        ("被告人覃某，邝七一，米家旺，罗某开设赌场。", "被告人覃某，邝某，米某，罗某开设赌场。"),
        ("骗取被害人蓝某、时小满、欧阳秋实共计8万元。", "骗取被害人蓝某、时某、欧阳某共计8万元。"),
        ("覃某叫来买买提·艾力和官小兵，官小兵先动手。", "覃某叫来买某和官某，官某先动手。"),
        ("有证人李万里、闫冬至的证言。", "有证人李某、闫某的证言。"),
        ("覃某向蓝某和李万里借款，李万里未同意。", "覃某向蓝某和李某借款，李某未同意。"),
        ("被告人曾建设窃取电缆，有证人曾希望的证言。", "被告人曾某甲窃取电缆，有证人曾某乙的证言。"),
        ("覃某伙同罗汉松、黄连生窃取电缆。", "覃某伙同罗某、黄某窃取电缆。"),
        ("被告人覃某与蓝某争吵，被告人向前进上前帮忙。", "被告人覃某与蓝某争吵，被告人向某上前帮忙。"),
        ("覃某纠集蓝某和向前进等人，将卞某、时来运打伤。", "覃某纠集蓝某和向某等人，将卞某、时某打伤。"),
        ("覃某、石头生、蓝某三人商议后，由石头生驾车。", "覃某、石某、蓝某三人商议后，由石某驾车。"),
        ("同案人吉克拉日、沙马尔哈及覃某运输卷烟。", "同案人吉某、沙某及覃某运输卷烟。"),
        ("覃某向安有才、平小六、那文华等12人吸收存款。", "覃某向安某、平某、那某等12人吸收存款。"),
        ("覃某窃得被害人周大福、周生生金项链各一条。", "覃某窃得被害人周某甲、周某乙金项链各一条。"),
        ("覃某窃得周建国、王芳手表各一块。", "覃某窃得周某、王某手表各一块。"),
        ("被告人毛发生窃取电缆，毛发生后被抓获。", "被告人毛某窃取电缆，毛某后被抓获。"),
        ("被告人江大勇籍贯不详。", "被告人江某籍贯不详。"),
    ],
)
def test_a_name_made_of_words_goes_among_people(text, expected):
    assert ANONYMISER.text(text).text == expected


@pytest.mark.parametrize(
    "text",
    [
        "借款属实，原告曾同意延期。",
        "被告人曾发生事故，被害人曾希望和解，被害人曾同其争吵。",
        "被告人覃某采伐马尾松、罗汉松、黄连木共32株，另一树种为罗汉松。",
        "被告人覃某盗走罗汉松、黄杨木、金丝楠等树木。",
        "纠纷是由于原告方原因引起的，原告购买了被告方产品。",
        "被告人覃某，高中生，常年在外，雇请马车夫、牛贩子运输。",
        "覃某与山东建通建筑公司订立合同，与客户谈生意要应酬。",
        "委托代理人：田某，云南云之南律师事务所律师。",
        "覃某窃得江小白、古井贡酒各二箱及周大福、周生生金项链各一条。",
        "覃某销售假冒的李锦记、王守义、王致和调味品。",
        "覃某窃得刘小明、古井贡酒各二箱。",
        "被告人毛发检测呈阳性。",
        "被告人江苏籍，被害人江西籍，证人陈家村人。",
        "被告人覃某行窃后，被告人向东逃跑，被告人向银行取款，被告人利用其身份藏匿，应对被告人依法判处。",
        "覃某纠集蓝某、高中生及保安员等人，向老年人、农民工等12人吸收存款。",
        "被告杭州阿里巴巴广告有限公司到庭。覃某、阿里巴巴的代理人发言。",
    ],
)
def test_words_that_stand_where_a_person_could_stay(text):
    assert ANONYMISER.text(text).text == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("豫14-52817号拖拉机与鲁09/B8217号拖拉机", "豫14-×××01号拖拉机与鲁09/×××02号拖拉机"),
        ("驾驶鄂0938217变型拖拉机", "驾驶鄂09×××变型拖拉机"),
        ("晋K58213/K7291挂号半挂车", "晋K×××01/K×××02挂号半挂车"),
        ("悬挂杭州3821756号牌的电动自行车", "悬挂杭州×××号牌的电动自行车"),
        ("车牌号为武汉D38217的电动自行车", "车牌号为武汉D×××的电动自行车"),
        ("渝b 6m218号面包车", "渝b ×××号面包车"),
        ("驾驶豫p52817/k2093挂号货车", "驾驶豫p×××01/k×××02挂号货车"),
        ("车牌为豫p52817，与苏e3k921相撞", "车牌为豫p×××01，与苏e×××02相撞"),
        ("新mate40手机，云e12345平台", None),
        ("（2019）豫14民终1234号，许可证粤201601**，新iphone6手机，2015挂牌的车行，TDR188Z型电动车", None),
    ],
)
def test_plates_of_every_kind_go_and_other_codes_stay(text, expected):
    assert ANONYMISER.text(text).text == (expected or text)
