"""What people's files hold besides clean values: each is read rightly, or named."""

import io
import json
import re
import zipfile

import pytest
import xlsxwriter
from corpus_samples import NESTED, delimited, items, lines, workbook, zipped
from samples import THEFT

import casegen
from casegen import CasegenError
from casegen.corpus import BadRecord, Reader, SkippedRecord, split
from casegen.corpus.columns import ColumnReader
from casegen.lexicon import patterns, table

HEADER = ["案情", "罪名", "刑期", "罚金"]
JUDGMENT = """青石县人民法院
刑事判决书
（2021）青0101刑初8号
公诉机关青石县人民检察院。
被告人韦某，男，1988年4月2日出生，汉族，初中文化。
青石县人民检察院指控被告人韦某犯盗窃罪，向本院提起公诉。本院公开开庭审理了本案。现已审理终结。
经审理查明：2020年11月3日晚，被告人韦某在青石县一网吧内，趁蓝**、莫**熟睡，将其手机一部拿走。经鉴定，该手机价值4200元。
本院认为，被告人韦某的行为已构成盗窃罪。依照《中华人民共和国刑法》第二百六十四条之规定，判决如下：
被告人韦某犯盗窃罪，判处有期徒刑七个月。
如不服本判决，可在十日内提出上诉。"""


def read(write, content, name="c.jsonl", **options):
    return list(casegen.read_cases(write(name, content), **options))


def flat(**fields):
    return {"fact": THEFT, "accusation": "盗窃", "imprisonment": 8} | fields


def sheet(fill):
    """A workbook as xlsxwriter saves it, with one case that `fill` changes."""
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        page = book.add_worksheet()
        page.write_row(0, 0, HEADER), page.write_row(1, 0, [THEFT, "盗窃", 8, 2000])
        fill(page, book)
    return out.getvalue()


@pytest.mark.parametrize(
    "written",
    [
        *(
            "罪名:盗窃",
            "罪名：盗窃罪",
            "[罪名]盗窃<eoa>",
            "【罪名】盗窃",
            ["罪名:盗窃"],
            "盗窃案",
            "盗窃罪一案",
            "涉嫌盗窃罪",
        ),
        *(
            "侵犯财产罪 盗窃罪",
            "侵犯财产罪、盗窃罪",
            "刑事>侵犯财产>盗窃",
            "第五章 侵犯财产罪-盗窃罪",
            "侵犯财产罪盗窃罪",
        ),
        *(
            "指控罪名：盗窃",
            "罪名为盗窃",
            "本案的罪名是：盗窃罪",
            "**罪名**：盗窃",
            "**罪名：**盗窃",
            "**罪名：盗窃罪**",
        ),
        *("罪名：**盗窃罪**", "指控罪名：抢劫；认定罪名：盗窃", "判决罪名：盗窃罪，指控罪名：抢劫罪"),
        *(["侵犯财产", "盗窃"], "盗窃罪（侵犯财产罪）", "侵犯财产罪（盗窃罪）"),
    ],
)
def test_a_charge_is_read_without_what_stands_around_it(write, written):
    assert read(write, [flat(accusation=written)])[0].charges == ("盗窃",)


def test_no_official_charge_is_taken_for_a_chapter_or_a_case_s_name(write):
    names = list(casegen.lexicon.Lexicons().jurisdiction().statutes.charges)
    cases = read(write, [flat(accusation=f"{name}罪") for name in names] + [flat(accusation=[name]) for name in names])
    assert [case.charges for case in cases] == [(name,) for name in names * 2]


def test_labels_before_values_are_dropped(write):
    record = flat(fact=f"事实:{THEFT}", imprisonment="刑期:8个月", articles="法条:刑法第264条", fine="罚金：2000元")
    (case,) = read(write, [record])
    assert (case.fact, case.term.months, case.articles, case.fine) == (THEFT, 8, ("264",), 2000)


@pytest.mark.parametrize(
    "label",
    [
        "一、基本案情\n",
        "（一）案件事实：",
        "一、基本案情 ",
        "**案情**：",
        "**案情：**",
        "## 案情简介\n\n",
        "**【案情】**",
    ],
)
def test_a_heading_before_the_facts_is_dropped(write, label):
    masked = f"**年**月，{THEFT}"
    cases = read(write, [flat(fact=label + THEFT), flat(fact=f"案情：{masked}"), flat(fact=f"事实上，{THEFT}")])
    assert [case.fact for case in cases] == [THEFT, masked, f"事实上，{THEFT}"]


@pytest.mark.parametrize("fact", ["nan", "NULL", "0", "0.0", "None", "<NA>", "（略）", "案情：无", "#VALUE!"])
def test_a_stand_in_for_missing_facts_is_a_bad_record(write, fact):
    for records in ([flat(fact=fact)], [NESTED[0] | {"fact": fact}], f"案情,罪名,刑期\n{fact},盗窃,8"):
        (bad,) = items(write("c.table", records if isinstance(records, str) else lines(records)), skip_bad=True)
        assert isinstance(bad, BadRecord) and fact[-1] in bad.cause
    with pytest.raises(CasegenError, match=r"c\.jsonl:2: the facts are only"):
        list(ColumnReader(Reader()).read(*split([write("c.jsonl", [NESTED[0], NESTED[0] | {"fact": fact}])])))


def test_a_number_too_long_to_read_is_named(write):
    bad, case = items(write("c.jsonl", f'{{"id": {"7" * 10_000}}}\n{json.dumps(flat())}'), skip_bad=True)
    assert "thousands of digits" in bad.cause and case.charges == ("盗窃",)


def test_a_ditto_mark_repeats_the_row_above(write):
    rows = f"案情,罪名,刑期\n{THEFT},故意伤害案,8\n{THEFT}。,同上,〃\n{THEFT}。。,同上,10\n"
    assert [(*one.charges, one.term.months) for one in read(write, rows, "c.csv")] == [
        ("故意伤害", n) for n in (8, 8, 10)
    ]
    with pytest.raises(CasegenError, match=r"c\.csv:2: '罪名' repeats the row above"):
        read(write, f"案情,罪名,刑期\n{THEFT},同上,8\n", "c.csv")
    with pytest.raises(CasegenError, match="only a row of a table"):
        read(write, [flat(accusation="同上")])


@pytest.mark.parametrize("command", [("read", "cases"), ("build", "--only", "F11", "--size", "1", "--corpus")])
def test_a_charge_on_no_list_is_counted_and_named(cli, write, command):
    records = [
        flat(fact=THEFT + "又" * n, accusation=name) for n, name in enumerate(["盗窃", "偷窃", "偷窃", "侵犯财产罪"])
    ]
    said = cli(*command, write("c.jsonl", records)).stderr
    assert "2 charges on no official list: 偷窃 (2 cases); 侵犯财产 (1 case)." in said


@pytest.mark.parametrize("term", [400, 301, "三十年", "有期徒刑26年", "400个月", "四百个月", "25年1个月", "9999天"])
def test_a_term_past_the_longest_is_a_bad_record(write, term):
    assert read(write, [flat(imprisonment=300)])[0].term.months == 300
    with pytest.raises(CasegenError, match=r"c\.jsonl:1: .* longer than any term"):
        read(write, [flat(imprisonment=term)])
    (skipped,) = items(write("j.txt", JUDGMENT.replace("七个月", "三十年")))
    assert "longer than the law allows" in skipped.reason


@pytest.mark.parametrize(
    ("term", "fine", "expected"),
    [
        ('General"年"', 'General"万元"', (36, 30_000)),
        ("General\\年", '0"万"', (36, 30_000)),
        ('#"年"', '"¥"#,##0.00\\ "万元"_);[Red]\\(0\\)', (36, 30_000)),
        ('0"年";@', '0"千元"', (36, 3000)),
        ('[DBNum1][$-804]"有期徒刑"General"年"', '0\\.0,"万元"', (36, 3)),
        ('0" years"', '#,##0,"千元"', (36, 3)),
        ('0"个月"', "0.00", (3, 3)),
    ],
)
def test_a_unit_in_a_number_s_format_counts_unless_the_format_scales_it(write, term, fine, expected):
    def fill(page, book):
        for column, shown in ((2, term), (3, fine)):
            page.write(1, column, 3, book.add_format({"num_format": shown}))

    (case,) = read(write, sheet(fill), "c.xlsx")
    assert (case.term.months, case.fine) == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: sheet(lambda page, _: page.write(1, 2, "=2*12+6")), "'刑期' is a formula that was never calculated"),
        (lambda: workbook(案件=[HEADER, [THEFT, "盗窃", 8, "=2*1000"]]), "'罚金' is a formula that was never"),
        (lambda: workbook(案件=[HEADER, ["#N/A", "盗窃", 8]]), "'案情' holds the spreadsheet's error #N/A"),
        (lambda: f"案情,罪名,刑期,被告人\n{THEFT},盗窃,8,#REF!", "'被告人' holds the spreadsheet's error #REF!"),
        (lambda: f"案情,罪名,刑期\n{THEFT},#NAME?,8", "'罪名' holds"),
        (lambda: workbook(案件=[HEADER, [("　　" + THEFT * 999)[:32_767], "盗窃", 8]]), "its end was cut off"),
        (lambda: f"案情,罪名,刑期\n{('  ' + THEFT * 999)[:32_767]},盗窃,8", "its end was cut off"),
        (lambda: '案情,罪名,刑期\n"\r\n' + (THEFT * 999)[:32_766] + '",盗窃,8', "its end was cut off"),
    ],
)
def test_a_cell_without_its_value_is_a_bad_record(write, content, cause):
    (bad,) = items(write("c.table", content()), skip_bad=True)
    assert isinstance(bad, BadRecord) and bad.where.line == 2 and cause in bad.cause


def test_a_formula_s_result_is_read_and_other_columns_do_not_matter(write):
    def fill(page, _):
        page.write_formula(1, 2, "=2*12+6", None, 30), page.write(0, 4, "序号"), page.write(1, 4, "=ROW()")

    assert read(write, sheet(fill), "c.xlsx")[0].term.months == 30


@pytest.mark.parametrize(
    ("formula", "stale"),
    [
        *((formula, True) for formula in ("=2*1000", "=E2*10000", "=$C2*(100+E2)/2", "=SUM(E2:F2)")),
        *((formula, False) for formula in ("=0*12", "=F2*10000", "=E2-2", "=E3", "=IF(E2>5,1,0)", "=1/F2", "=B2")),
    ],
)
def test_a_false_zero_that_saving_kept_is_refused(write, formula, stale):
    with zipfile.ZipFile(
        io.BytesIO(sheet(lambda page, _: page.write_row(1, 3, [formula, 2]) or page.write(0, 4, "万")))
    ) as book:
        saved = zipped({name: book.read(name).replace(b'fullCalcOnLoad="1"', b"") for name in book.namelist()})
    (found,) = items(write("c.xlsx", saved), skip_bad=True)
    assert "never calculated" in found.cause if stale else found.fine == 0


def test_a_strict_workbook_is_named(write):
    book = '<workbook xmlns="http://purl.oclc.org/ooxml/spreadsheetml/main"/>'
    with pytest.raises(CasegenError, match="Strict Open XML"):
        read(write, zipped({"[Content_Types].xml": "<Types/>", "xl/workbook.xml": book}), "c.xlsx")


def test_equal_terms_of_two_charges_are_not_their_combined_term(write):
    def two_charges(page, _):
        page.merge_range(1, 0, 2, 0, THEFT), page.write_row(2, 1, ["诈骗", 8])

    def combined(page, book):
        two_charges(page, book), page.merge_range(1, 2, 2, 2, 14)

    with pytest.raises(CasegenError, match=r"c\.xlsx:2: each charge .* its own '刑期'"):
        read(write, sheet(two_charges), "c.xlsx")
    (case,) = read(write, sheet(combined), "d.xlsx")
    assert (case.charges, case.term.months) == (("盗窃", "诈骗"), 14)


@pytest.mark.parametrize(
    "paper",
    [
        "青石县人民法院结 案 通 知 书（2021）青0101执12号罗某：款项已全部到位，现予结案。",
        "青石县人民法院\n执行通知书\n唐某：本院作出的民事判决书已经生效，责令你履行。",
        "青石县人民法院 支付令 （2021）青0101民督3号 申请人罗某。",
        "青石县人民法院、罚款决定书、（2021）青0101司惩1号",
        "不公开理由：以调解方式结案的",
    ],
)
def test_another_paper_among_judgments_is_skipped(write, paper):
    skipped, case = items(write("c.jsonl", [{"全文": paper}, {"全文": JUDGMENT}]))
    assert isinstance(skipped, SkippedRecord) and "no judgment" in skipped.reason and case.term.months == 7


@pytest.mark.parametrize(
    "marks",
    [
        {"经审理查明": "**经审理查明**"},
        {"犯盗窃罪": "犯**盗窃罪**", "七个月": "*七个月*", "4200元": "**4200元**"},
        {"有期徒刑七个月": "__有期徒刑七个月__"},
        {"被告人韦某犯盗窃罪，判处有期徒刑七个月。": "**被告人韦某犯盗窃罪，判处有期徒刑七个月。**"},
        {"韦某犯": "**韦某**犯"},
        {"犯盗窃罪": "犯**盗窃**罪", "七个月": "**七**个月", "4200": "**4200**"},
        {"犯盗窃罪": "犯 **盗窃罪** ", "七个月": "`七个月`"},
        {"\n": "\n>\n> ", "青石县人民法院": "> 青石县人民法院"},
        {"\n": "<br>", "经审理查明": "<b>经审理查明</b>", "七个月": '<span style="color:red">七个月</span>'},
        {"\n": "\n\n", "\n如不": "<br/>如不", "经鉴定": "![](images/p2.jpg)经[鉴定](notes.md)"},
        {"青石县人民法院": "---\ntitle: 某案\n---\n青石县人民法院", "\n本院认为": "\n\n* * *\n<!-- 2 -->\n本院认为"},
        {"经审理查明：": "**经审理查明：**", "盗窃罪，判": "**盗窃罪**，判", "七个月": "**七个月**"},
        {
            "青石县人民法院": "# 青石县人民法院",
            "刑事判决书": "## 刑事判决书",
            "\n被告人": "\n- 被告人",
            "\n如不": "\n---\n> 如不",
        },
    ],
)
def test_a_judgment_in_markdown_reads_like_the_plain_one(write, marks):
    text = JUDGMENT
    for plain, marked in marks.items():
        text = text.replace(plain, marked)
    (clean,) = read(write, [{"document": JUDGMENT}])
    folder = write("folder/two.md", f"{text}\n\n{text}").parent
    found = read(write, [{"document": text}]) + list(casegen.read_cases(folder))
    assert [(one.fact, one.charges, one.term) for one in found] == [(clean.fact, ("盗窃",), clean.term)] * 3


def test_stars_that_mask_stay_and_rules_go(write):
    masked = "**年**月3日晚，被告人韦某伙同覃**在青石县**镇**村一网吧内"
    text = JUDGMENT.replace("2020年11月3日晚，被告人韦某在青石县一网吧内", masked).replace(
        "经鉴定", "\n\n---\n\n经鉴定"
    )
    plain, marked = read(write, [{"全文": text}, {"全文": text.replace("七个月", "**七个月**")}])
    assert plain.fact == marked.fact and masked in plain.fact and "拿走。\n经鉴定" in plain.fact


def test_word_s_automatic_numbers_are_kept(write):
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    level = '<w:lvl w:ilvl="{}"><w:start w:val="1"/><w:numFmt w:val="{}"/><w:lvlText w:val="{}"/></w:lvl>'.format
    levels = level(0, "chineseCountingThousand", "%1、") + level(1, "decimal", "（%2）")
    lists = f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
    lists += '<w:num w:numId="4"><w:abstractNumId w:val="0"/></w:num>'
    listed = '<w:pPr><w:numPr><w:ilvl w:val="{}"/><w:numId w:val="4"/></w:numPr></w:pPr>'.format
    lines = [("", "民事判决书"), ("", "判决如下："), *((listed(depth), "还款。") for depth in (0, 1, 1, 0, 1))]
    body = "".join(f"<w:p>{properties}<w:r><w:t>{text}</w:t></w:r></w:p>" for properties, text in lines)
    files = {
        "[Content_Types].xml": "<Types/>",
        "word/document.xml": f"<w:document {space}><w:body>{body}</w:body></w:document>",
        "word/numbering.xml": f"<w:numbering {space}>{lists}</w:numbering>",
    }
    (judgment,) = items(write("c.docx", zipped(files)))
    assert judgment.text.split()[2:] == [f"{label}还款。" for label in ("一、", "（1）", "（2）", "二、", "（1）")]


@pytest.mark.parametrize(("name", "encoding"), [("诈骗", "gbk"), ("诈骗", "utf-8"), ("café", "utf-8")])
def test_a_short_name_in_a_zip_keeps_its_characters(write, name, encoding):
    written = name.encode(encoding)
    data = zipped({"X" * len(written) + ".jsonl": json.dumps(flat())}).replace(b"X" * len(written), written)
    assert [part.name for part in split([write("c.zip", data)])] == [f"c.zip/{name}.jsonl"]


@pytest.mark.parametrize("run", ["7" * 10_000, "1234567890" * 100, "一二三" * 400, "张某、" * 400])
def test_a_record_that_would_make_patterns_run_away_is_named_and_skipped(cli, write, run):
    write("c.jsonl", [flat(), flat(fact=THEFT + run + "元。"), {"全文": JUDGMENT.replace("4200", run)}])
    result = cli("build", "--corpus", "c.jsonl", "--only", "F11", "--size", "2")
    assert result.exit_code == 0 and ".csv" not in result.stderr
    assert all(f"c.jsonl:{line}: skipped: the text has a run of" in result.stderr for line in (2, 3))


@pytest.mark.parametrize(
    "names",
    [
        "覃某、卞九二、常人和等人",
        "卞九二、常人和二人",
        "覃某、常人和、卞九二",
        "覃大勇和蒲万里二人",
        "高三保，白玉堂",
        "覃某及被告人路长远",
        "覃某及被告人高兴",
        "覃某到场，被告人向前进随即",
        "覃某到场，被告人万事兴随即",
    ],
)
@pytest.mark.parametrize("keep_names", [False, True])
def test_co_defendants_with_full_names_are_several(write, names, keep_names):
    fact = f"2021年9月3日晚，被告人{names}在青石县一烧烤摊与蓝某争吵，将蓝某打伤。经鉴定，蓝某的损伤为轻伤二级。"
    corpus = write("c.jsonl", [flat(fact=fact, accusation="故意伤害")])
    suite = casegen.build(corpus=corpus, only="ljpcheck/F11", size=1, keep_names=keep_names)["ljpcheck"]
    assert suite.manifest["functionalities"]["F11"]["skipped"] == {"several defendants, and one verdict": 1}


def test_a_record_on_which_a_built_in_pattern_runs_out_of_time_is_named_and_skipped(cli, write, monkeypatch):
    class Engine:
        def __init__(self, compiled):
            self._compiled = compiled

        def __getattr__(self, method):
            def run(text, *span, timeout):
                if "拖延" in text:
                    raise TimeoutError
                return getattr(self._compiled, method)(text, *span)

            return run

    monkeypatch.setattr(table, "_SHORT_TEXT", len(THEFT) + 5)
    monkeypatch.setattr(table, "TimedPattern", lambda compiled, where: patterns.TimedPattern(Engine(compiled), where))
    monkeypatch.setattr(table.Entry, "timed", property(table.Entry.timed.func))  # nothing outlives the test
    write("c.jsonl", [flat(), flat(fact=THEFT + "其后一再拖延，不肯归还。")])
    result = cli("build", "--corpus", "c.jsonl", "--only", "F11", "--size", "2")
    assert result.exit_code == 0 and "c.jsonl:2: its text takes too long to search" in result.stderr


@pytest.mark.parametrize("what", ["cases", "mentions", "answers"])
def test_read_writes_its_lines_to_out_and_replaces_only_its_own(cli, write, what):
    write("c.jsonl", [flat(id="a", answer="罪名：盗窃")])
    other = write("other.jsonl", [flat()])
    assert [cli("read", what, "c.jsonl", "--out", "o.jsonl").exit_code for _ in range(2)] == [0, 0]
    assert other.with_name("o.jsonl").read_text(encoding="utf-8") == cli("read", what, "c.jsonl").stdout
    assert cli("read", what, "c.jsonl", "--out", "other.jsonl").exit_code == 2
    assert cli("read", what, "o.jsonl", "--out", "o.jsonl").exit_code == 2
    assert json.loads(other.read_text(encoding="utf-8")) == flat()


@pytest.mark.parametrize(
    "charge",
    ["nan", "NULL", "None", "无", "-", "－", "暂无", "<NA>", "（空）", "罪名：无", "0", "？", "['nan']", "[]", "#值!"],
)
def test_a_stand_in_for_a_missing_charge_is_a_bad_record(write, charge):
    nested = NESTED[0] | {"meta": NESTED[0]["meta"] | {"accusation": [charge.strip("[']")]}}
    for content in (f"案情,罪名,刑期\n{THEFT},{charge},8", lines([flat(accusation=charge)]), lines([nested])):
        (bad,) = items(write("c.table", content), skip_bad=True)
        assert isinstance(bad, BadRecord) and ("罪名" in bad.cause or "accusation" in bad.cause)
    with pytest.raises(CasegenError, match=r"c\.jsonl:2: 'accusation' is empty"):
        list(ColumnReader(Reader()).read(*split([write("c.jsonl", [NESTED[0], nested])])))


def test_a_stand_in_beside_a_charge_is_no_charge(write):
    (case,) = read(write, f"案情,罪名1,罪名2,罪名3,刑期\n{THEFT},盗窃；nan,无,暂无,8", "c.csv")
    assert case.charges == ("盗窃",)


def test_an_english_record_needs_a_charge_or_an_article(write):
    rows = "facts,charge,statute\nHe took a car.,nan,18 U.S.C. 2312\nHe took a van.,nan,-\nTotal,2,\n"
    case, bad = items(write("c.csv", rows), skip_bad=True, jurisdiction="us")
    assert case.articles and "'charge' is empty" in bad.cause


@pytest.mark.parametrize(
    "error", ["#溢出!", "#名称?", "#值！", "#被零除!", "#不适用", "#WERT!", "#¡VALOR!", "错误:502"]
)
def test_a_spreadsheet_s_error_in_any_language_is_a_bad_record(write, error):
    rows = f"案情,罪名,刑期\n{error},盗窃,8\n{THEFT},{error},8\n{error},,\n"
    assert [type(one) for one in items(write("c.csv", rows), skip_bad=True)] == [BadRecord] * 3


@pytest.mark.parametrize(
    "row",
    [
        *("合计,3件,35,12000", "合  计,,,12000", "总 计：,,,1.2万元", "合计,3件,=SUM(C2:C3),=SUM(D2:D3)"),
        *(
            "2021年小计,1,8,2000",
            ",共计,8,2000",
            "平均,,11.7,6000",
            "平均值,-,11.7,6000",
            "共2件,,,",
            "3件,合计,35,12000",
        ),
        *("制表人：,王某,审核人：,李某", "制表人,王某,日期,2023年1月5日", "填表人：王某,联系电话：0000-0000000,,"),
        *("单位负责人（签字）：,,,", "审核：李某,,,", "（以下空白）,,,", "——以下无正文——,,,", "第 1 页，共 2 页,,,"),
        *(
            "2021年,,,",
            "2021,,,",
            "二〇二一年度,,,",
            "2021年第一季度（2件）,,,",
            "一、侵犯财产类,,,",
            ",,,2023年1月5日",
        ),
        *("青石县人民法院,,,", "（二）诈骗罪,,,"),
    ],
)
@pytest.mark.parametrize("numbered", [False, True])
def test_a_row_that_is_no_case_is_passed_over(write, row, numbered):
    case = [THEFT, "盗窃", 8, 2000]
    aside = [cell or None for cell in row.split(",")]
    rows = [["序号", *HEADER], [1, *case], aside, [2, *case], aside] if numbered else [HEADER, case, aside, case, aside]
    for name, content in (("c.xlsx", workbook(案件=rows)), ("c.csv", delimited(rows))):
        assert [(one.fact, one.fine) for one in read(write, content, name)] == [(THEFT, 2000)] * 2


@pytest.mark.parametrize(
    "fact",
    [
        THEFT,
        "韦某拿走手机一部",
        "2021年韦某拿走手机",
        "注册会计师韦某拿走公司现金4600元。",
        "合计盗窃3次，价值4600元。",
        "共盗窃电缆3条，卖得4600元。",
        "负责人韦某拿走货款。",
        "平均每月拿走货款，共4600元。",
        "#3号仓库的铜线被韦某拿走。",
    ],
)
def test_a_case_that_opens_like_a_footer_is_read_or_named(write, fact):
    rows = f"案情,罪名,刑期,罚金,法条\n{fact},盗窃,8,,\n{fact},,8,2000,\n{fact},,,,\n"
    case, *bad = items(write("c.csv", rows), skip_bad=True)
    assert case.fact == fact and [one.cause for one in bad] == ["'罪名' is empty"] * 2


def test_a_label_and_a_figure_are_no_spreadsheet_s_error(write):
    assert read(write, f"案情,罪名,刑期,罚金\n{THEFT},盗窃,8,罚金:500", "c.csv")[0].fine == 500


def test_a_remark_in_the_first_column_does_not_hide_a_case(write):
    case, bad = items(
        write("c.csv", f"备注,案情,罪名,刑期\n注：已生效,{THEFT},盗窃,8\n注：已生效,{THEFT},,8"), skip_bad=True
    )
    assert case.fact == THEFT and bad.cause == "'罪名' is empty"


@pytest.mark.parametrize(
    ("header", "fine"),
    [
        *(("罚金", f"2000元{remark}") for remark in ("（已缴纳）", "，已预缴", "（已缴纳1000元）", "未缴纳", "。")),
        *(
            ("罚金", fine)
            for fine in ("附加刑：罚金0.2万元", "判处罚金二千元（限判决生效后十日内缴纳）。", "2000(已交)")
        ),
        *((header, "2000") for header in ("并处罚金", "判处罚金（元）", "罚金额", "罚金.元", "meta.fine")),
        *(
            (header, "0.2")
            for header in ("罚金.万元", "罚金·万元", "罚金．（万元）", "并处罚金_万元", "meta.罚金.万元")
        ),
    ],
)
def test_a_fine_and_a_term_among_other_words(write, header, fine):
    (case,) = read(write, f"案情,罪名,刑期,{header}\n{THEFT},盗窃,主刑：一年六个月,{fine}", "c.csv")
    assert (case.term.months, case.fine) == (18, 2000)


@pytest.mark.parametrize(
    "fine", ["2（万元）", "2000元（已缴纳）；3000元（未缴纳）", "2000元，已缴纳；3000元，未缴纳", "已缴纳"]
)
def test_a_remark_that_may_change_a_fine_is_not_dropped(write, fine):
    with pytest.raises(CasegenError, match="should be a number of yuan"):
        read(write, [flat(fine=fine)])


@pytest.mark.parametrize(
    "words",
    [
        "在**网吧拿走张**的手机，销赃至**手机店",
        "在**小区拿走**牌电动车一辆",
        "在青石县**镇**村，拿走**公司仓库内的**牌电缆",
        "在**市**区**小区拿走规格为3*4*5米的篷布",
        "把张**的手机卖给王**，又将李**打伤",
        "把价值**元的手机卖得**元",
        "搭乘张**驾驶的**物流货车",
        "见张**打李**，便上前",
        "先到**烧烤店，**宾馆老板张**随后赶到",
        "用尾号**12的卡向尾号**34的卡转账",
        "在**网吧拿走<手机一部>",
        "将<张某的手机>卖给王**，得款<900元>",
        "与<李林>于<2020年11月>到<青石县一网吧>内拿走<银行卡>和<现金>",
    ],
)
def test_masks_stay_beside_real_bold(write, words):
    text = JUDGMENT.replace("经审理查明", "**经审理查明**").replace("在青石县一网吧内", re.sub("[<>]", "**", words))
    (case,) = read(write, text, "j.md")
    assert f"韦某{re.sub('[<>]', '', words)}，趁蓝**、莫**熟睡" in case.fact
