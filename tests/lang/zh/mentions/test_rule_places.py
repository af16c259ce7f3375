"""Times, places and organisations. Every sentence is invented."""

import pytest

from casegen.lang.zh.mentions.rule_finder import RuleFinder
from casegen.lexicon import Lexicons

FINDER = RuleFinder(Lexicons())


def found(kind, text):
    return " ".join(text[m.start : m.end] for m in FINDER.find(text) if m.kind == kind)


@pytest.mark.parametrize(
    "time",
    [
        "2015年3月6日9时许",
        "同年9月",
        "次日凌晨",
        "2016年5月至7月",
        "二〇一八年十一月二十六日",
        "2014年七、八月份的一天晚上",
        "七、八月份",
        "3——5月",
        "9至11时",
        "2015.3.6",
        "2013年4月底某晚",
        "2012年农历腊月初八",
        "2015年5月7日、8日",
        "2015年5月15日左右晚上7点半",
        "2013年下半年至今",
        "当晚11时30分左右",
        "２０１５年３月６日",
        "2017年6月1日17:04",
    ],
)
def test_a_time_is_whole(time):
    assert found("time", f"经查，{time}，李某外出。") == time


@pytest.mark.parametrize(
    "text",
    [
        "应在三个月内缴纳。",
        "判处有期徒刑一年六个月。",
        "判处拘役3月。",
        "被行政拘留5日。",
        "价值2015元。",
        "住6号楼2单元。",
        "（2015）青刑初字第12号判决，2012年第23号公告。",
        "可在接到判决书的第二日起十日内上诉。",
        "李某殴打孙某1时被制止。",
        "一时冲动，有一点后悔，混合比例为1:10。",
        "持有2005年版假币，持续3小时。",
        "依照《2012年度补贴办法》办理。",
    ],
)
def test_durations_and_numbers_are_no_times(text):
    assert found("time", text) == ""


def test_a_date_is_parted_from_the_index_of_a_name():
    assert found("time", "孙某12015年3月离家，孙某15月6日返回。") == "2015年3月 5月6日"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("李某在南平市延平区行窃。", "南平 延平"),
        ("李某来到青河回族自治县。", "青河回族"),
        ("贵州省威宁彝族回族苗族自治县人民检察院指控。", "贵州 威宁彝族回族苗族"),
        ("竹溪县人民检察院指控。", "竹溪"),
        ("云岚市人民检察院指控，李某窜至云岚市青丰县柳湾镇石桥村。", "云岚 云岚 青丰 柳湾 石桥"),
        ("李某在百乐网吧上网，后入住“金帆”宾馆。", "百乐 金帆"),
        ("李某沿本市梧桐南路行至锦绣小区。", "梧桐 锦绣"),
        ("李某从遂宁到成都。", "遂宁 成都"),
        ("李某在景德镇市和县城之间往返。", "景德镇"),
        ("西安市碑林区人民法院。", "西安 碑林"),
        ("李某到南平市公安局延平区分局水南派出所投案。", "南平 延平 水南"),
        ("李某在竹溪县城向阳路摆摊，后离开竹溪。", "竹溪 向阳 竹溪"),
        ("李某伙同丰县的孙某前往安徽黟县。", "丰 安徽 黟"),
    ],
)
def test_a_place_name_is_the_proper_name_alone(text, expected):
    assert found("place_name", text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "盗走中华牌香烟和黄山牌香烟，另有香烟南京两条。",
        "依照《中华人民共和国刑法》和《浙江省禁毒条例》。",
        "李某在本市某小区、居民小区和出租屋行窃，后驶入高速公路。",
        "李某在××市××区XX路和某某宾馆停留。",
        "李某从中牟取利益，在运河南岸的十字路口被抓。",
        "伤者被送到县人民医院，后经医院抢救脱险。",
        "李某在一家网吧和附近超市行窃，又到沙县小吃店。",
        "李某驾驶北京现代轿车到达县城，进入钢材市场。",
    ],
)
def test_brands_titles_and_generic_words_are_no_place_names(text):
    assert found("place_name", text) == ""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("在福建省南平市延平区", ["福建省"] * 3),
        ("在长春市朝阳区", ["吉林省"] * 2),
        ("在北京市工作，住朝阳区", ["北京市"] * 2),
        ("在朝阳区", [""]),
        ("在广西打工", ["广西壮族自治区"]),
        ("在上海市闸北区南京路", ["上海市", "上海市", ""]),
        ("在云岚市", [""]),
    ],
)
def test_the_province_is_given_when_the_text_settles_it(text, expected):
    assert [m.value for m in FINDER.find(text) if m.kind == "place_name"] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("李某窜至竹溪县柳湾镇被害人孙某家中，盗走现金。", "竹溪县柳湾镇被害人孙某家中"),
        ("李某在公交车上扒窃。", "公交车上"),
        ("李某在梧桐路与银杏路交叉口附近将车拦下。", "梧桐路与银杏路交叉口附近"),
        ("李某在未取得许可的情况下经营。", ""),
    ],
)
def test_a_place_is_the_whole_phrase(text, expected):
    assert found("place", text) == expected


def test_organisations():
    text = "经竹溪县价格认证中心鉴定，李某骗取南平市恒茂建材有限公司货款，后到竹溪县公安局柳湾派出所投案，该公司谅解。"
    assert found("organisation", text) == "竹溪县价格认证中心 南平市恒茂建材有限公司 竹溪县公安局柳湾派出所"
