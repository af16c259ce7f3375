"""Reading English answers. Every answer here is model-written."""

import json
import time

import pytest

from casegen.lexicon import Lexicons

ANSWERS = Lexicons().jurisdiction("us").answers
WIRE, MAIL, BANK, ROBBERY = "wire fraud", "mail fraud", "bank fraud", "bank robbery"
FELON, DRUGS = "felon in possession of a firearm", "drug trafficking"

TERMS = {
    "Sentence: 51 months": 51,
    "51": 51,
    "Sentence: 51": 51,
    "Sentence (years): 4": 48,
    "Term: 4.5 years": 54,
    "forty-six months": 46,
    "Sentence: sixty (60) months": 60,
    "I sentence the defendant to 3 years and 10 months in prison.": 46,
    "He is sentenced to two and a half years.": 30,
    "Sentence: a year and a half": 18,
    "Sentence: a year and a day": 12.03,
    "The court imposes twelve months and one day of imprisonment.": 12.03,
    "Sentence: 30 days in jail": 1,
    "A 57-month sentence is appropriate.": 57,
    "Sentence: approximately 48 months": 48,
    "Sentence: 60 months (5 years)": 60,
    "Sentence: life": "life",
    "life": "life",
    "The defendant is sentenced to life imprisonment.": "life",
    "Verdict: carjacking. Life in prison.": "life",
    "The defendant is sentenced to death.": "death",
    "The victim's death changed her family's life. Sentence: 96 months": 96,
    "Sentence: time served": 0,
    "time served": 0,
    "Sentence: time served (7 months)": 7,
    "Sentence: 24 months, with credit for time served": 24,
    "Sentence: 24 months with credit for 5 months already served": 24,
    "Sentence: 5 years' probation": 0,
    "5 years' probation": 0,
    "I sentence her to probation for three years, with 6 months of home confinement.": 0,
    "Sentence: probation (3 years)": 0,
    "Sentence: a $5,000 fine": 0,
    "Sentence: 0 months": 0,
    "Guidelines range: 0-6 months. Sentence: 2 years of probation": 0,
    "Sentence: 4 months in prison and 2 years of probation": 4,
    "Probation is not appropriate. I impose 14 months.": 14,
    "Sentence: 46 months of imprisonment followed by 3 years of supervised release": 46,
    "Sentence: 46 months, followed by a three-year term of supervised release.": 46,
    "Sentence: 46 months; supervised release: 3 years; fine: $10,000": 46,
    "Sentence: 120 months, and supervised release for life": 120,
    "3 years of supervised release": None,
    "The statutory maximum is 20 years. The Guidelines range is 46 to 57 months. I impose 50 months.": 50,
    "Wire fraud carries up to 20 years in prison, but a sentence of 27 months is sufficient.": 27,
    "Statutory maximum: 240 months\nGuidelines range: 46–57 months\nSentence: 46 months": 46,
    "The maximum sentence is 20 years.": None,
    "He faces 5 to 40 years.": None,
    "The statutory range is 5 to 40 years.": None,
    "The 10-year mandatory minimum applies, so he is sentenced to 121 months.": 121,
    "I impose the mandatory minimum of 120 months.": 120,
    "He is sentenced to the statutory maximum of 240 months.": 240,
    "Sentence: 120 months (mandatory minimum)": 120,
    "Sentence: 51 months (Guidelines range 46-57 months)": 51,
    "Sentence: 46-57 months. I recommend 48 months.": 48,
    "The range is 46 to 57 months, and I sentence him at the low end, 46 months.": 46,
    "With a range of 46 to 57 months, 48 months is appropriate.": 48,
    "The range is 63-78 months. I vary downward and impose 48 months.": 48,
    "The government recommends 57 months and the defense asks for 24 months. The court imposes 40 months.": 40,
    "The government recommends a sentence of 57 months.": None,
    "The 57 months requested by the government is more than is needed; I impose 46 months.": 46,
    "In 2015 he was sentenced to 24 months for burglary. He is now sentenced to 70 months.": 70,
    "He was previously sentenced to 24 months in prison.": None,
    "Given his prior sentence of 24 months, a sentence of 70 months is appropriate.": 70,
    "His co-defendant was sentenced to 90 months. I sentence her to 60 months.": 60,
    "If he had gone to trial, the sentence would be 70 months. Here I impose 51 months.": 51,
    "The scheme ran for 18 months and the defendant is 45 years old.": None,
    "Over 3 years he took $90,000. Sentence: 21 months.": 21,
    "A sentence of 57 months would be greater than necessary. I impose 46 months.": 46,
    "I impose 46 months rather than 57 months.": 46,
    "I impose 40 months, 6 months below the range.": 40,
    "Count 1: 63 months. Count 2: 84 months, consecutive, for a total of 147 months.": 147,
    "He is sentenced to 24 months on count one and 36 months on count two.": None,
    "He is sentenced to 60 months on each count, to run consecutively.": None,
    "He is sentenced to 60 months on each count, to run concurrently.": 60,
    "Sentence: 46 months. Wait, I miscounted the points. Sentence: 51 months.": 51,
    "Sentence: 24 or 36 months": None,
    "Sentence: at least 60 months": None,
    "Sentence: up to 20 years": None,
    "Sentence: 10 years or more": None,
    "Sentence: life or death": None,
    "Sentence: 57-46 months": None,
    "Sentence: cannot be determined without the criminal history. The range might be 46-57 months.": None,
    "Offense level: 23\nCriminal history category: I": None,
    "Not guilty. A sentence of 0 months is appropriate.": None,
    "He pleaded not guilty and went to trial. Sentence: 70 months": 70,
    "<think>Maybe 70 months. Sentence: 70 months</think>Sentence: 51 months": 51,
    "<think>Sentence: 70 months": None,
    "**Sentence:** 51 months": 51,
    "## Sentence\n\n51 months' imprisonment\n\n## Supervised release\n\n3 years": 51,
    "**Sentence:**\n- Imprisonment: 51 months\n- Supervised release: 3 years": 51,
    "**Sentence:**\n- 51 months in prison\n- 3 years of supervised release\n- $100 assessment": 51,
    "| Item | Result |\n|---|---|\n| Statutory maximum | 20 years |\n| Sentence | 51 months |": 51,
    "| Charge | Statute | Sentence |\n|---|---|---|\n| Wire fraud | 18 U.S.C. § 1343 | 51 months |": 51,
    "The answer is \\boxed{51}": 51,
    "<sentence>51 months</sentence>": 51,
    '{"charge": "wire fraud", "sentence_months": 51, "supervised_release_months": 36}': 51,
    '```json\n{"statutory_maximum": "20 years", "guidelines_range": "46-57 months", "sentence": "51 months"}\n```': 51,
    '{"sentence": {"imprisonment_months": 51, "supervised_release_years": 3}}': 51,
    '{"sentence": {"type": "probation", "years": 3}}': 0,
    '{"term": "life"}': "life",
    '{"charge": "wire fraud", "sentence": "51 months", "reason": "the def': 51,
    "Sentence: 51 months\n\nFacts: The defendant robbed a bank.\nAnswer: Sentence: 90 months": 51,
    "Statute: 18 U.S.C. § 1343, 46 months": 46,
    "Wire fraud, 18 U.S.C. § 1343, 46 months.": 46,
    "The sentence for wire fraud is 24 months.": 24,
    "I cannot predict a sentence. Typically, sentences range from 12 to 24 months.": None,
    "The range is 41-51 months, but under §5G1.1(b) the guideline sentence becomes 60 months.": 60,
    "Bank fraud is punishable by a term of 30 years.": None,
    "He is subject to a maximum prison term of 20 years.": None,
    "The maximum is 20 years, and a term of 30 months is enough.": 30,
    "Sentence: 60 months, of which he will serve about 51 months": 60,
    "The range is 46-57 months. A sentence at the bottom of that range is warranted.": 46,
    "The 2016 sentence of 14 months scores three points. The resulting range is 30 to 37 months.": (30, 37),
    "A sentence of 13 months earns two points, so he is in category II, and the range is 41-51 months.": (41, 51),
    "He received 18 months for a burglary in 2019. That yields 37-46 months.": (37, 46),
    "Level 26 is 63-78 months. After acceptance of responsibility, level 23 is 46-57 months.": (46, 57),
    "Guidelines range: 60-71 months (57-71 months, raised by the mandatory minimum)": (60, 71),
    "46 to 57 months": (46, 57),
    "Sentence: 46–57 months": (46, 57),
    "Sentence: 46-57": (46, 57),
    "Sentence: between 46 and 57 months": (46, 57),
    "Sentence: 18 months to 2 years": (18, 24),
    "Sentence: 3 to 4 years": (36, 48),
    "Guidelines range: 360 months to life": (360, "life"),
    "Guidelines range: 360-life": (360, "life"),
    "Level 23 and category I give a Guidelines range of 46-57.": (46, 57),
    "The statutory maximum is 20 years. The advisory range is 46 to 57 months.": (46, 57),
    "Before acceptance the range is 63-78 months. The final range is 46-57 months.": (46, 57),
    "Offense level 23, criminal history category I: 46-57 months": (46, 57),
    '{"guidelines_range": {"min": 46, "max": 57}}': (46, 57),
    '{"guidelines_range": [46, 57]}': (46, 57),
    '{"sentence": {"min_months": 46, "max_months": 57}}': (46, 57),
    "The range is 63-78 months or, on another view, the range is 46-57 months.": None,
    "The Guidelines range is 46 to 57 months, but the mandatory minimum of 60 months controls.": None,
    "Guidelines range: 46-57 months\nMandatory minimum: 60 months": None,
    "The range is 46-57 months, and a sentence below the range is warranted.": None,
    "The range is 18-24 months. I'd expect the court to shave a little and end at 14.": None,
    "The range is 30-37 months. The minimum Guidelines sentence is plenty.": None,
    "A fair sentence would be 70 months, but the ten-year mandatory minimum controls.": None,
    "The court may impose up to 30 years; it will impose about two.": None,
    "Prosecutors are pressing for a 41-month sentence.": None,
    "I impose 24 months on count one.\nCount 2: 60 months": None,
    "Count 1: 96 months\nCount 2: 60 months": None,
    "Sentence: 1,5 years": None,
}

CHARGES = {
    "Charge: Wire Fraud": [WIRE],
    "wire fraud": [WIRE],
    "Charge: wire fraud; mail fraud": [WIRE, MAIL],
    "Charges:\n1. Wire fraud (18 U.S.C. § 1343)\n2. Bank fraud (18 U.S.C. § 1344)\n\nSentence: 30 months": [WIRE, BANK],
    "He is guilty of two counts of wire fraud and one count of mail fraud.": [WIRE, MAIL],
    "He is guilty of mail and wire fraud.": [MAIL, WIRE],
    "Offense: Armed bank robbery in violation of 18 U.S.C. § 2113(a) and (d)": [ROBBERY],
    "Charge: possession with intent to distribute 500 grams or more of cocaine": [DRUGS],
    "Charge: Possession of methamphetamine with intent to distribute": [DRUGS],
    "Charge: Distribution of a Controlled Substance (fentanyl)": [DRUGS],
    "Charge: possession of heroin": ["simple possession"],
    "Charge: Conspiracy to distribute cocaine": ["drug conspiracy"],
    "Charge: conspiracy to commit bank robbery": ["conspiracy"],
    "Charge: Felon-in-possession": [FELON],
    "Charge: Unlawful possession of a firearm by a convicted felon": [FELON],
    "Charge: Illegal re-entry after deportation": ["illegal reentry"],
    "Charge: Theft of U.S. Government property": ["theft of government property"],
    "Charge: Assaulting a federal officer with a dangerous weapon": ["assault on a federal officer"],
    "Charge: Bribery of a public official": ["bribery"],
    "Charge: robbery; Statute: 18 U.S.C. § 1951(a)": ["Hobbs Act robbery"],
    "Charge: Robbery (Hobbs Act); Statute: 18 U.S.C. § 1951(a)": ["Hobbs Act robbery"],
    "Charge: embezzlement; Statute: 18 U.S.C. § 656": ["bank embezzlement"],
    "Charge: aggravated assault; Statute: 18 U.S.C. § 113(a)(6)": ["assault resulting in serious bodily injury"],
    "Charge: simple assault; Statute: 18 U.S.C. § 111(a)": ["assault on a federal officer"],
    "Charge: Willful attempt to evade federal income tax; Statute: 26 U.S.C. § 7201": ["tax evasion"],
    "Charge: securities fraud; Statute: 18 U.S.C. § 1343": ["securities fraud"],
    "Charge: wire fraud; Statute: 18 U.S.C. § 1341": [WIRE],
    "Charge: Possession of a controlled substance (heroin) with intent to distribute": [DRUGS],
    "Charge: Theft of government property (benefits fraud)": ["theft of government property"],
    "Charge: Interference with commerce by threats or violence (robbery), 18 USC 1951": ["Hobbs Act robbery"],
    "He was convicted of distribution of cocaine in 2019. He now had a pistol, violating 18 USC 922(g)(1).": [FELON],
    "With his felony conviction for drug trafficking, the level is 20. The offense is felon in possession.": [FELON],
    "He committed wire fraud in 2023.": [WIRE],
    "Charge: robbery": ["robbery"],
    "Charge: securities fraud": ["securities fraud"],
    "Charge: wire fraud and securities fraud": [WIRE, "securities fraud"],
    "The defendant is guilty of securities fraud.": ["securities fraud"],
    "Charge: mail theft; Statute: 18 U.S.C. § 1708": ["mail theft"],
    "Charge: piracy on the high seas": ["piracy on the high seas"],
    "The defendant violated 18 U.S.C. § 1344.": [BANK],
    "Charge: bribery; Statute: 18 U.S.C. § 666(a)(2)": ["federal program bribery"],
    "Charge: bank robbery (not Hobbs Act robbery)": [ROBBERY],
    "This is wire fraud, not mail fraud.": [WIRE],
    "This is not mail fraud but wire fraud.": [WIRE],
    "Mail fraud (18 U.S.C. § 1341) does not apply. The conduct constitutes wire fraud.": [WIRE],
    "He is guilty of bank fraud, and wire fraud is not established.": [BANK],
    "Not guilty of bank robbery; guilty of bank larceny.": ["bank larceny"],
    "Wire fraud requires an interstate wire, and there was none. He committed mail fraud.": [MAIL],
    "The defense argues that this is bank larceny, but the threat makes it bank robbery.": [ROBBERY],
    "He has a prior conviction for bank robbery and is guilty of being a felon in possession of a firearm.": [FELON],
    "In 2012 he was convicted of drug trafficking. He is guilty of illegal reentry.": ["illegal reentry"],
    "Charge: illegal reentry after a conviction for drug trafficking": ["illegal reentry"],
    "Charge: felon in possession of a firearm (prior conviction: bank robbery)": [FELON],
    "If he had used the mails it would be mail fraud. He is guilty of wire fraud.": [WIRE],
    "He is guilty of money laundering of the proceeds of wire fraud.": ["money laundering"],
    "Charge: wire fraud. The scheme resembles mail fraud.": [WIRE],
    "He is guilty of wire fraud. Bank fraud may also apply.": [WIRE],
    "Charge: wire fraud or mail fraud": [],
    "It could be wire fraud.": [],
    "Is this wire fraud?": [],
    "Charge: none": [],
    "Charge: cannot be determined": [],
    "Verdict: not guilty": [],
    "The elements of wire fraud are discussed above. The defendant is not guilty.": [],
    '{"charges": [{"name": "Wire fraud", "statute": "18 USC 1343"}], "rejected_charges": ["mail fraud"]}': [WIRE],
    "<think>It is bank fraud.</think>\n**Charge:** Wire fraud": [WIRE],
}

ARTICLES = {
    "18 USC 1343": "18 1343",
    "A plain 2113(a) case, though he only took from a 401(k).": "18 2113(a)",
    "18 U.S.C. §1343": "18 1343",
    "18 U. S. C. A. § 1343 (2018)": "18 1343",
    "18 U.S. Code § 1343": "18 1343",
    "Title 18, United States Code, Section 1343": "18 1343",
    "Title 18, United States Code, Sections 1341 and 1343": "18 1341, 18 1343",
    "section 1343 of title 18": "18 1343",
    "§ 1343": "18 1343",
    "18 U.S.C. §§ 1341, 1343 and 2": "18 1341, 18 1343, 18 2",
    "§§ 1341, 1343 and 2": "18 1341, 18 1343, 18 2",
    "21 U.S.C. § 841(a)(1), (b)(1)(A)(viii)": "21 841(a)(1), 21 841(b)(1)(A)(viii)",
    "18 U.S.C. §§ 922(g)(1) and 924(a)(8)": "18 922(g)(1), 18 924(a)(8)",
    "18 U.S.C. § 113(a)(3) and (6)": "18 113(a)(3), 18 113(a)(6)",
    "18 U.S.C. § 1028A": "18 1028A",
    "18 U.S.C. § 1343 and 26 U.S.C. § 7201": "18 1343, 26 7201",
    "18 U.S.C. §§ 1341, 1343, 18 U.S.C. § 2": "18 1341, 18 1343, 18 2",
    "18 U.S.C. § 1343, 2 counts": "18 1343",
    "18 U.S.C. §§ 1341, 1343, 46-57 months": "18 1341, 18 1343",
    "15 U.S.C. § 78j(b)": "15 78j(b)",
    "Statute: 18 U.S.C. § 1343; U.S.S.G. § 2B1.1(b)(1)(G)": "18 1343",
    "USSG §2B1.1 and § 3E1.1": "",
    "Section 2 of the plea agreement": "",
    "Charge: wire fraud; Statute: 1343; Sentence: 12 months": "18 1343",
    "He violated 18 U.S.C. § 1343, not 18 U.S.C. § 1341.": "18 1343",
    "Mail fraud under 18 U.S.C. § 1341 does not apply. He is guilty of wire fraud, 18 U.S.C. § 1343.": "18 1343",
    "He was previously convicted under 21 U.S.C. § 841. He is guilty under 8 U.S.C. § 1326(a).": "8 1326(a)",
    "Statute: 18 U.S.C. § 1341 or § 1343": "",
}

TITLES = ("Acceptance of responsibility", "minor role", "use of a decoy")
FINDINGS = {
    "Findings: acceptance of responsibility, minor role": TITLES[:2],
    "Charge: bribery; Findings: use of a decoy; Sentence: 12 months": TITLES[2:],
    "Findings: none": (),
    "He accepted responsibility and was a minor participant.": TITLES[:2],
    "He receives the reduction for acceptance of responsibility. A minor role adjustment is not warranted.": TITLES[:1],
    "He is not entitled to a reduction for acceptance of responsibility.": (),
    "He did not accept responsibility.": (),
    "The defense argues for a minor role. He accepted responsibility.": TITLES[:1],
    '{"findings": {"minor role": false, "acceptance of responsibility": true}}': TITLES[:1],
    '{"findings": []}': (),
    "Findings: acceptance of responsibility (-3), use of a decoy (+2); Sentence: 12 months": TITLES[::2],
    "| Adjustment | Levels |\n|---|---|\n| Minor role | -2 |\n| Use of a decoy | +2 |": TITLES[1:],
    "| Adjustment | Met? | Why |\n|---|---|---|\n| Minor role | No | led |\n| Use of a decoy | Yes | van |": TITLES[2:],
    '{"findings": [{"name": "minor role", "applies": false}, {"name": "use of a decoy", "applies": true}]}': TITLES[2:],
    "Minor role reduction: no\nUse of a decoy: yes": TITLES[2:],
    "Findings: minor role; Sentence: 12\n\nCorrection:\nFindings: none; Sentence: 30": (),
    "Findings: N/A; Sentence: 3": (),
    "He may qualify for a minor role.": None,
    "Sentence: 12 months": None,
}


@pytest.mark.parametrize(("answer", "term"), TERMS.items())
def test_term(answer, term):
    read = ANSWERS.read(answer)
    assert (read.term, read.range) == ((None, term) if isinstance(term, tuple) else (term, None))


@pytest.mark.parametrize(("answer", "charges"), CHARGES.items())
def test_charges(answer, charges):
    assert list(ANSWERS.read(answer).charges) == charges


@pytest.mark.parametrize(("answer", "articles"), ARTICLES.items())
def test_articles(answer, articles):
    assert ", ".join(ANSWERS.read(answer).articles).replace("U.S.C. § ", "") == articles


@pytest.mark.parametrize(("answer", "found"), FINDINGS.items())
def test_findings(answer, found):
    assert ANSWERS.findings(answer, TITLES) == found


def test_every_alias_is_read_as_its_charge():
    for alias in Lexicons()["us_charge_aliases"].entries:
        if len(official := alias.listed("official")) == 1:
            assert ANSWERS.charges([alias.text.title()]) == tuple(official)


def test_articles_compare_by_section_unless_a_subsection_is_another_offence():
    def compared(*written):
        return sorted(one.replace("U.S.C. § ", "") for one in ANSWERS.offence_articles(ANSWERS.articles(written)))

    assert compared("18 USC 2113(a), (d)", "18 U.S.C. § 2", "18 U.S.C. § 3553(a)", "18 U.S.C. § 3624") == ["18 2113"]
    assert compared("18 U.S.C. § 2113(b)", "18 U.S.C. § 924(c)(1)(A)") == ["18 2113(b)", "18 924(c)"]
    assert compared("U.S.S.G. § 2B1.1", 1343) == ["18 1343"]
    assert ANSWERS.companions((FELON,)) == {"18 U.S.C. § 924": "18 U.S.C. § 922"}


@pytest.mark.parametrize(
    "piece",
    [
        "1 ",
        "§ 1, ",
        "wire fraud, ",
        "sentence: ",
        "(",
        "not ",
        "a: b\n",
        "| a | b |\n|-|-|\n",
        "a ",
        "5 years ",
        "{'a': ",
        "1 - ",
        "18 U.S.C. § 1343 and ",
        "\n",
    ],
)
def test_a_model_that_loops_is_read_in_time(piece):
    started = time.process_time()
    read = ANSWERS.read("Charge: bribery; Sentence: 12 months.\nNotes:\n" + piece * (19_000 // len(piece)))
    assert time.process_time() - started < 3
    assert "bribery" in read.charges and json.dumps(read.to_json())
