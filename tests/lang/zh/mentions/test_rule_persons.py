"""Names, roles and descriptions. Every sentence is invented."""

import pytest

from casegen.lang.zh.mentions.rule_finder import RuleFinder
from casegen.lexicon import Lexicons

FINDER = RuleFinder(Lexicons())


def persons(text, defendants=()):
    return [m for m in FINDER.persons(text, defendants) if m.kind == "person"]


def names(text, defendants=()):
    return " ".join(text[m.start : m.end] for m in persons(text, defendants))


def roles(text, defendants=()):
    return " ".join(f"{text[m.start : m.end]}:{(m.role or '-')[0]}" for m in persons(text, defendants))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("被告人杨1某推倒田X，李×1和王某甲上前劝阻。", "杨1某 田X 李×1 王某甲"),
        ("被告人张3借走电钻，张3随后将3把电钻卖掉。", "张3 张3"),
        ("被告人罗某平找到陈X耀，罗某平持棍追赶陈X耀。", "罗某平 陈X耀 罗某平 陈X耀"),
        ("被告人赵某1与赵某某1争吵，赵某某1报警。", "赵某1 赵某某1 赵某某1"),
        ("被告人欧阳某某和司马某甲共同出资。", "欧阳某某 司马某甲"),
        ("被告人吉克某某望风，后吉克某某逃离。", "吉克某某 吉克某某"),
        ("被告人代文某翻墙入院，后代文某被发现。", "代文某 代文某"),
        ("被告人艾力江·吐尔逊驾车外出，艾力江·吐尔逊后被查获。", "艾力江·吐尔逊 艾力江·吐尔逊"),
        ("被告人沈立峰向被害人顾秀兰借款，沈立峰至今未还，顾秀兰遂报案。", "沈立峰 顾秀兰 沈立峰 顾秀兰"),
        ("被告人韩磊明知是赃车而收购，韩磊获利五百元。", "韩磊 韩磊"),
        ("当晚，周某伙同郭永强（另案处理）撬开卷帘门。", "周某 郭永强"),
        ("周某向“阿彪”购得零件，“阿彪”收款后离开。", "周某 阿彪 阿彪"),
        ("被告人贺吉1某打伤被害人王aa，后贺吉1某逃走。", "贺吉1某 王aa 贺吉1某"),
        ("周某甲骗取许某乙投资款，并盗用侯某银行卡。", "周某甲 许某乙 侯某"),
        ("被告人张三持刀砍伤被害人李四，李四报警，张三逃跑。", "张三 李四 李四 张三"),
        ("被告人于洋、万明盗伐林木，于洋、万明被抓获。", "于洋 万明 于洋 万明"),
        ("被告人钱多多在集市上行窃。", "钱多多"),
        ("被告人买买提明在集市上行窃，后买买提明被抓获。", "买买提明 买买提明"),
        ("被告人马木提江驾车外出，后马木提江被查获。", "马木提江 马木提江"),
        ("证人于某、向某某、高某的证言。", "于某 向某某 高某"),
    ],
)
def test_every_shape_of_name_is_found_with_its_repeats(text, expected):
    assert names(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("被告人王某明知他人醉酒仍出借车辆。", "王某"),
        ("被告人王某强行闯入。", "王某"),
        ("被告人王某利用职务便利。", "王某"),
        ("被告人王某不满，王某冲到柜台前。", "王某 王某"),
        ("被告人王某××他人身体，王某已赔偿。", "王某 王某"),
        ("被告人王×××他人财物，王×已退赃。", "王× 王×"),
        ("被告人刘某卖给孙某甲基苯丙胺一包。", "刘某 孙某"),
        ("被告人孙某甲等人在场。", "孙某甲"),
        ("被告人刘某骗取孙某1万元。", "刘某 孙某"),
        ("被害人孙某1报案称，刘某骗取孙某12000元。", "孙某1 刘某 孙某1"),
        ("被告人刘某2015年到案。", "刘某"),
        ("被告人刘某击打孙某1头部。", "刘某 孙某1"),
        ("被告人周2某辉与孙某签约，周2某辉收款后失联。", "周2某辉 孙某 周2某辉"),
        ("被告人周2某明知无法履约。", "周2某"),
        ("被告人孟某伙同他人作案。", "孟某"),
        ("被告人王某路过菜地。", "王某"),
        ("被告人王某明，男。王某明知道此事。", "王某明 王某明"),
    ],
)
def test_a_name_ends_before_the_next_word(text, expected):
    assert names(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "涉案金额共50万某，另有利息三万某。",
        "该厂位于高某市某某宾馆旁。",
        "公诉机关提交了常某人口信息。",
        "被告人亲属已赔偿，被害人家属表示谅解。",
        "有被害人陈述、被告人供述和证人证言。",
        "被告人曾因盗窃被判刑，被告人于当日到案。",
        "其行为构成××，应当以××追究刑事责任。",
        "借款人民币三万元，存入一张某银行的卡。",
        "可对被告人从宽处理，建议对被告人从宽，请对被告人从宽判处。",
        "查获冰毒和麻古，将麻古与冰毒混合，后麻古被扣押。",
        "被告人自首后退赃。被告人自首，对于自首的可以从轻，自首情节属实。",
        "该店位于某小区，对于某些顾客不收费。",
    ],
)
def test_noise_is_no_person(text):
    assert names(text) == ""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("李某先动手，被告人李某打伤被害人孙某，孙某住院。", "李某:d 李某:d 孙某:v 孙某:v"),
        ("被告人李某、孙某（绰号不详）、周某盗走失主吴某、郑某的车。", "李某:d 孙某:d 周某:d 吴某:v 郑某:v"),
        ("上诉人（原审被告人）李某撞倒孙某（被害人，女）。", "李某:d 孙某:v"),
        ("被告人李某与孙某争吵。", "李某:d 孙某:-"),
        ("被告人李某、孙某（另案处理）入室。", "李某:d 孙某:-"),
        ("被告人李某、孙某、周某（二人均另案处理）入室。", "李某:d 孙某:- 周某:-"),
        ("被告人李某协助抓获犯罪嫌疑人孙某。", "李某:d 孙某:-"),
        ("犯罪嫌疑人孙某在车站被抓获。", "孙某:d"),
        ("被告人李某的供述，同案被告人孙某、证人周某的证言。", "李某:d 孙某:- 周某:-"),
        ("孙某（被害人之夫）报警。", "孙某:-"),
        ("被告人陈某窃取被害人陈某的手机，陈某报案。", "陈某:d 陈某:v 陈某:-"),
    ],
)
def test_roles(text, expected):
    assert roles(text) == expected


@pytest.mark.parametrize(
    ("text", "hints", "expected"),
    [
        ("李某撬开房门。", [":李某"], "李某:d"),
        ("李某撬开房门。", ["）李某，", "", "孙某"], "李某:d"),
        ("田径酒后驾车，田径被查获。", ["田径"], "田径:d 田径:d"),
        ("被告人侯某来在村口设摊。", ["侯某来"], "侯某来:d"),
        ("被告人李某甲打伤李某。", ["李某"], "李某甲:d 李某:-"),
        ("被告人孙某打伤被害人李某。", ["李某"], "孙某:d 李某:v"),
    ],
)
def test_the_hint_helps_but_the_text_decides(text, hints, expected):
    assert roles(text, hints) == expected


def test_one_key_a_person_and_the_surname():
    found = persons("被告人欧阳某（绰号“黑皮”）约赵某1、赵某某1见面，赵某1称“黑皮”欠钱。")
    assert [(m.entity, m.value, m.role) for m in found] == [
        ("欧阳某", "欧阳", "defendant"),
        ("欧阳某", "", "defendant"),
        ("赵某1", "赵", None),
        ("赵某某1", "赵", None),
        ("赵某1", "赵", None),
        ("欧阳某", "", "defendant"),
    ]


def items(text):
    return [(text[m.start : m.end], m.kind, m.entity, m.role) for m in FINDER.persons(text) if m.kind != "person"]


def test_items_in_brackets_belong_to_the_name_before_them():
    assert items("被告人李某（男，另案处理的孙某之兄）撞倒被害人周某（女，殁年62岁，回族）。") == [
        ("男", "gender", "李某", "defendant"),
        ("另案处理的孙某之兄", "detail", "李某", "defendant"),
        ("女", "gender", "周某", "victim"),
        ("殁年62岁", "age", "周某", "victim"),
        ("回族", "ethnicity", "周某", "victim"),
    ]


def test_a_run_of_items_stops_where_the_story_goes_on():
    found = items("被告人沈立峰，男，1980年3月2日出生，土家族，初中文化，无业，于当晚驾车外出，撞倒一名女子。")
    assert [item[:2] for item in found] == [
        ("男", "gender"),
        ("1980年3月2日出生", "detail"),
        ("土家族", "ethnicity"),
        ("初中文化", "education"),
        ("无业", "detail"),
    ]
    assert items("民警抓获被告人李某，女友随后赶到。") == []


@pytest.mark.parametrize(
    "text",
    [
        "被告人李某，男，被害人周某，女，二人系邻居。",
        "被告人李某，无业，被害人周某，女，二人系邻居。",
        "被告人李某（其妻系被害人周某，女）外出。",
    ],
)
def test_one_persons_items_never_run_into_anothers(text):
    assert [item for item in items(text) if item[0] == "女"] == [("女", "gender", "周某", "victim")]


def test_an_alias_does_not_repeat_its_owners_items():
    assert [item[:3] for item in items("被告人李某，绰号黑皮，男。")] == [
        ("绰号黑皮", "detail", "李某"),
        ("男", "gender", "李某"),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("被告人李某和王某二人将卓某打伤。", "李某:d 王某:d 卓某:-"),
        ("被告人李某（男）以及王某（男）两人将卓某打伤。", "李某:d 王某:d 卓某:-"),
        ("当晚8时被告人李某, 王某将卓某打伤。", "李某:d 王某:d 卓某:-"),
        ("被告人李某和王某发生争吵。", "李某:d 王某:-"),
        ("被告人李某和王某（另案处理）二人窃取电缆。", "李某:d 王某:-"),
        ("民警抓获被告人李某，王某趁机逃跑。", "李某:d 王某:-"),
    ],
)
def test_who_shares_a_defendants_title(text, expected):
    assert roles(text) == expected
