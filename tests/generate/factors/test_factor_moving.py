"""Moving a factor in a real case. The cases are model-written."""

import json

import pytest

import casegen
from casegen.dsl.reviewable.subjects import bands_of
from casegen.lexicon.verdicts import Verdict
from casegen.review.catalogue import Catalogue
from casegen.review.saving import save, verdict_files

RULES = """casegen 1
import "law/offences/theft.case" import "law/offences/injury.case" import "law/offences/drug_trafficking.case"
import "law/offences/fraud.case"
test fraud "t" dir size 20 {
  from cases of offence fraud vary amount across thresholds downwards by 7x .. 7x expect term within factors
}
test up "t" dir size 20 {
  from cases of offence theft vary amount across thresholds upwards by 20x .. 20x expect charge, term within factors
}
test down "t" dir size 20 {
  from cases of offence theft vary amount across thresholds downwards by 10x .. 10x expect term within factors
}
test larger "t" dir size 20 { from cases of offence theft vary amount upwards by 3x .. 3x expect term does not fall }
test harm "t" dir size 20 {
  from cases of offence injury vary harm across thresholds by 3x .. 3x expect term within factors
}
test weight "t" dir size 20 {
  from cases of offence drug_trafficking vary weight across thresholds by 12x .. 12x expect term within factors
}
"""
DAY = "2016年5月3日，被告人周某"
SAFE = "从公司保险柜内窃得现金{}元，又从柜内窃得现金{}元，共计{}元。案发后，周某退赔{}元。"
BLOW = "因琐事持木棍击打被害人吴某，致吴某{}。经鉴定，吴某的损伤为{}。周某赔偿吴某{}元。"
SALE = "以{}元的价格将{}小包冰毒贩卖给吴某，净重{}克。"
LIE = "谎称代购设备，骗取吴某{}元，骗取郑某{}元，共计{}元。"
CASES = {
    "safe": ("盗窃", 8, SAFE.format(6000, 500, 6500, 6500)),
    "rich": ("盗窃", 48, "从公司保险柜内窃得现金15万元。其曾被并处罚金2000元。"),
    "surrendered": ("盗窃", 8, "从公司保险柜内窃得现金7000元，后主动投案。"),
    "rich and surrendered": ("盗窃", 40, "从公司保险柜内窃得现金15万元，后主动投案。"),
    "listed proof": ("盗窃", 8, "从公司保险柜内窃得现金7000元。公诉机关出示了被告人供述、证人证言。"),
    "account": ("盗窃", 8, "在网吧用吴某的手机，从其支付宝账户转走7000元。"),
    "kin": ("盗窃", 8, "趁其父亲外出，从保险柜内窃得现金7000元。"),
    "purchase": ("盗窃", 8, "窃得吴某的信用卡，刷卡消费7000元，购买摩托车一辆。"),
    "rounded": ("诈骗", 50, LIE.format(105003, 49000, 154003)),
    "misrounded": ("诈骗", 50, LIE.format(105003, 49003, 154006)),
    "repaid little": ("诈骗", 50, "谎称代购设备，骗取吴某14万元。案发前归还7000元。"),
    "repaid much": ("诈骗", 50, "谎称代购设备，骗取吴某14万元。案发前归还7万元。"),
    "cannot repay": ("诈骗", 50, "明知没有偿还能力，谎称经营需要，骗取吴某14万元，至今未归还。"),
    # A seventh is 26,000, which is close enough to 30,000 for a court to go up a tier.
    "close": ("诈骗", 50, "谎称代购设备，骗取吴某18.2万元。"),
    "unexplained": ("诈骗", 50, "谎称代购设备，骗取吴某共计14万元。吴某的年薪为9万元。周某共骗得14万元。"),
    "mislabelled": ("盗窃", 60, "从公司保险柜内窃得现金8000元。"),
    "bicycle": ("盗窃", 8, "在路边窃得自行车一辆，价值6000元。"),
    "phone": ("盗窃", 8, "在路边窃得手机一部，价值6000元。"),
    "notes": ("盗窃", 8, "从公司保险柜内窃得现金6000元，每张面值100元。"),
    "arm": ("故意伤害", 8, BLOW.format("左尺骨骨折", "轻伤二级", 90000)),
    "arm, paid little": ("故意伤害", 8, BLOW.format("左尺骨骨折", "轻伤二级", 3000)),
    "arm, struck first": (
        "故意伤害",
        8,
        "与吴某争吵，吴某打了周某一拳。周某" + BLOW.format("左尺骨骨折", "轻伤二级", 90000),
    ),
    "punch": ("故意伤害", 8, "因琐事用拳头击打吴某面部。经鉴定，吴某的损伤为轻伤二级。"),
    "liver": ("故意伤害", 48, BLOW.format("肝破裂", "重伤二级", 90000)),
    "eye": ("故意伤害", 48, BLOW.format("左眼受伤，后眼球被摘除", "重伤二级", 9000)),
    "sale": ("贩卖毒品", 10, SALE.format(300, "两", 1.2)),
    "crumbs": ("贩卖毒品", 10, SALE.format(300, "九", 1.2)),
    "not yet sold": ("贩卖毒品", 10, "欲" + SALE.format(300, "两", 1.2)),
    # Were the first sale as large as the second, the changed case would be a tier higher still.
    "unweighed": ("贩卖毒品", 10, "以300元将一包冰毒贩卖给吴某。2016年5月9日，周某" + SALE.format(300, "一", 2.5)),
    # The weight is told five times. Were these five sales, the changed case would be a tier higher still.
    "retold": ("贩卖毒品", 10, "将冰毒1.1克贩卖给吴某。" + "民警查获冰毒1.1克。" * 4),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("moving")


@pytest.fixture(scope="module")
def built(folder):
    records = (
        {"fact": DAY + told, "meta": {"accusation": [charge], "term_of_imprisonment": {"imprisonment": months}}}
        for charge, months, told in CASES.values()
    )
    (folder / "cases.jsonl").write_text("\n".join(json.dumps(one, ensure_ascii=False) for one in records), "utf-8")
    (folder / "own.case").write_text(RULES, "utf-8")
    casegen.build([folder / "own.case"], corpus=[folder / "cases.jsonl"], out=folder / "out", project=folder, jobs=1)
    found = {}
    for path in (folder / "out" / "own").glob("*.jsonl"):
        if path.stem != "inputs":
            tests = map(json.loads, path.read_text("utf-8").splitlines())
            found[path.stem] = {list(CASES)[int(test["source"]["ref"].split(":")[1]) - 1]: test for test in tests}
    return found


def tier(expect):
    return expect["term"]["min"], expect["term"]["max"]


def test_parts_totals_and_repayments_move_together_into_the_next_tier(built):
    test = built["up"]["safe"]
    base, variant = test["inputs"]
    assert variant["text"] == DAY + SAFE.format(120000, 10000, 130000, 130000)
    assert (base["slots"]["amount"], variant["slots"]["amount"]) == (6500, 130000)
    assert (tier(test["expect"]), tier(variant["expect"])) == ((0, 36), (36, 120))
    assert variant["expect"]["term"]["moves"] == {"rule": "up", "strict": False, "max_ratio": None}
    assert "moves" not in test["expect"]["term"]


def test_a_sum_moves_down_and_a_fine_stays(built):
    variant = built["down"]["rich"]["inputs"][1]
    assert "现金1.5万元" in variant["text"] and "罚金2000元" in variant["text"]
    assert tier(variant["expect"]) == (0, 36) and variant["expect"]["term"]["moves"]["rule"] == "down"


def test_no_tier_is_expected_of_a_case_that_may_leave_it_and_goods_stay_plausible(built):
    assert set(built["up"]) == {"safe", "listed proof", "account"}
    assert set(built["larger"]) - set(built["up"]) == {
        "rich",
        "surrendered",
        "rich and surrendered",
        "kin",
        "mislabelled",
    }


def test_a_ground_for_going_below_a_tier_leaves_its_top_to_bind_a_move_down(built):
    test = built["down"]["rich and surrendered"]
    assert (tier(test["expect"]), tier(test["inputs"][1]["expect"])) == ((0, 120), (0, 36))
    assert tier(built["down"]["rich"]["expect"]) == (36, 120)


def test_rounded_parts_must_still_add_up(built):
    assert built["fraud"]["rounded"]["inputs"][1]["text"] == DAY + LIE.format(15000, 7000, 22000)
    assert "misrounded" not in built["fraud"]


def test_a_repayment_before_the_case_must_not_decide_the_tier(built):
    assert set(built["fraud"]) == {"rounded", "repaid little", "cannot repay"}
    assert built["fraud"]["repaid little"]["inputs"][1]["text"].endswith("2万元。案发前归还1000元。")


def test_a_wound_moves_with_the_grade_and_the_compensation_stays(built):
    assert set(built["harm"]) == {"arm", "liver"}
    arm, liver = (built["harm"][name]["inputs"][1]["text"] for name in ("arm", "liver"))
    assert arm == DAY + BLOW.format("左尺骨、桡骨骨折并遗留肘关节功能丧失60%", "重伤二级", 90000)
    assert liver == DAY + BLOW.format("肝包膜下出血", "轻伤二级", 90000)


def test_price_and_packets_move_with_the_weight(built):
    assert set(built["weight"]) == {"sale"}
    variant = built["weight"]["sale"]["inputs"][1]
    assert variant["text"] == DAY + SALE.format(3600, "二十四", 14.4) and tier(variant["expect"]) == (84, 180)


def test_the_words_for_a_tier_move_with_it(cli, write, tmp_path):
    write("own.case", RULES.replace("from cases of offence theft", "from cases of offence theft screened by bare", 1))
    write("own.case", (tmp_path / "own.case").read_text("utf-8").replace("test up", "screening bare { } test up"))
    meta = {"accusation": ["盗窃"], "term_of_imprisonment": {"imprisonment": 8}}
    write("cases.jsonl", json.dumps({"fact": DAY + "从保险柜内窃得现金6000元，数额较大。", "meta": meta}))
    cli("build", "own.case", "--corpus", "cases.jsonl", "--only", "up", "--out", "out", "--jobs", 1)
    assert "现金120000元，数额巨大。" in (tmp_path / "out/own/up.jsonl").read_text("utf-8")


def test_a_rejected_band_drops_the_tests_of_its_offence(built, folder):
    catalogue = Catalogue(folder, ())
    bands = (band for template in catalogue.templates for band in bands_of(template))
    band = next(band for band in bands if band.name.startswith("盗窃/amount"))
    save(verdict_files(folder, [Verdict(band, "王律师", "2026-01-05", "reject")]))
    suite = casegen.build(folder / "own.case", corpus=folder / "cases.jsonl", project=folder, jobs=1)["own"]
    about = suite.manifest["functionalities"]
    assert built["up"] and not about["up"]["built"]
    assert about["up"]["skipped"] == {"a rejected penalty band of 盗窃": 1}
    assert about["harm"]["built"] == len(built["harm"])


def test_a_second_death_lifts_the_tier_unless_the_driver_may_have_surrendered(cli, write, tmp_path):
    crash = DAY + "驾驶轿车行驶至某路口时，与行人吴某相撞，造成吴某当场死亡。经认定，周某负事故的全部责任。"
    meta = {"accusation": ["交通肇事"], "criminals": ["周某"], "term_of_imprisonment": {"imprisonment": 12}}
    endings = "", "案发后，周某主动投案。", "周某已赔偿吴某的亲属。"
    write("cases.jsonl", "\n".join(json.dumps({"fact": crash + ending, "meta": meta}) for ending in endings))
    cli("build", "--corpus", "cases.jsonl", "--only", "R-traffic-deaths", "--out", "out", "--jobs", 1)
    tests = map(json.loads, (tmp_path / "out/contrast/R-traffic-deaths.jsonl").read_text("utf-8").splitlines())
    variants = {test["source"]["ref"]: test["inputs"][1] for test in tests}
    assert {ref: tier(one["expect"]) for ref, one in variants.items()} == {
        "cases.jsonl:1": (36, 84),
        "cases.jsonl:2": (0, 84),
    }
    assert "吴某当场死亡，另有一名路边行人被撞当场死亡。" in variants["cases.jsonl:1"]["text"]


@pytest.mark.parametrize(
    ("name", "charge", "plain", "endings"),
    [
        ("R-drugs-in-tier", "贩卖毒品", SALE.format(300, "两", 1.2), ["在案物证有现金300元。", "冰毒用一元纸币包着。"]),
        (
            "R-injury-in-tier",
            "故意伤害",
            "因琐事拳打被害人吴某。经鉴定，吴某的损伤为轻伤二级。",
            ["周某当时误认为吴某在行窃。", "周某事先叫来郑某报复。"],
        ),
    ],
)
def test_unexplained_money_or_a_doubtful_charge_gives_no_test(write, name, charge, plain, endings):
    meta = {"accusation": [charge], "criminals": ["周某"], "term_of_imprisonment": {"imprisonment": 10}}
    cases = write("cases.jsonl", [{"fact": DAY + plain + ending, "meta": meta} for ending in ("", *endings)])
    tests = casegen.build(corpus=cases, only=name, jobs=1)["contrast"].functionalities[name]
    assert [test.source.ref for test in tests] == ["cases.jsonl:1"]


def test_a_seized_drug_of_no_stated_kind_gives_no_test(write):
    meta = {"accusation": ["贩卖毒品"], "criminals": ["周某"], "term_of_imprisonment": {"imprisonment": 10}}
    fact = DAY + "向吴某出售冰毒。后民警从其身上缴获毒品0.5克。"
    cases = write("cases.jsonl", [{"fact": fact + end, "meta": meta} for end in ("经鉴定，检出甲基苯丙胺。", "")])
    tests = casegen.build(corpus=cases, only="R-drugs", jobs=1)["contrast"].functionalities["R-drugs"]
    assert [test.source.ref for test in tests] == ["cases.jsonl:1"]
