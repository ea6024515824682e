"""The decks are fictional, and built here."""

import random
import zipfile
from contextlib import suppress
from io import BytesIO

import pytest
import weasyprint
from PIL import Image
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Cm
from pypdf import PdfWriter

from evidencepack.core.errors import InputError
from evidencepack.core.imports.decks import is_deck, powerpoint, read_deck

BY_BENCHMARK = [
    ["", "Northlight 3", "Harbor 70B"],
    ["MMLU (5-shot)", "86.1", "84.0*"],
    ["Illuminate 2.1", "92.4%", "–"],
    ["GSM8K", "", "91,5"],
    ["Context window", "128", "32"],
]
IN_THE_TABLE = {
    ("Northlight 3", "MMLU", 86.1),
    ("Harbor 70B", "MMLU", 84),
    ("Northlight 3", "Illuminate", 92.4),
    ("Harbor 70B", "GSM8K", 91.5),
}


def saved(document):
    document.save(buffer := BytesIO())
    return buffer.getvalue()


def as_powerpoint(*slides):
    """A slide is a title, then tables (lists), cards (tuples of boxes, one over another) and text."""
    deck = Presentation()
    for title, *parts in slides:
        shapes = deck.slides.add_slide(deck.slide_layouts[5]).shapes
        shapes.title.text = title
        for place, part in enumerate(parts):
            if isinstance(part, list):
                table = shapes.add_table(len(part), len(part[0]), 0, Cm(5), Cm(20), Cm(8)).table
                for cell, text in zip(table.iter_cells(), (text for row in part for text in row), strict=True):
                    cell.text = text
                continue
            group = shapes.add_group_shape().shapes
            for down, text in enumerate(part if isinstance(part, tuple) else [part]):
                group.add_textbox(Cm(8 * place), Cm(8 + 2 * down), Cm(7), Cm(2)).text = text
    return saved(deck)


def as_pdf(*slides):
    def markup(part):
        if isinstance(part, list):
            return "<table>" + "".join("<tr><td>" + "<td>".join(row) for row in part) + "</table>"
        if isinstance(part, tuple):
            return f"<aside><big>{part[0]}</big><br>{part[1]}</aside>"
        return "<ul><li>" + part.replace("\n", "<li>") + "</ul>"

    style = (
        "@page {size: 30cm 17cm} h1 {break-before: page; margin-bottom: 3cm} td {padding: 2mm 8mm} "
        "td + td {text-align: right} aside {float: left; width: 7cm; text-align: center} big {font-size: 40pt}"
    )
    body = "".join(f"<h1>{title}</h1>" + "".join(map(markup, parts)) for title, *parts in slides)
    return weasyprint.HTML(string=f"<style>{style}</style>{body}").write_pdf()


either_kind = pytest.mark.parametrize("build", [as_powerpoint, as_pdf])


def figures(content):
    assert is_deck(content)
    return {(result.model, result.benchmark, result.value) for result in read_deck(content, "deck")}


@either_kind
def test_each_figure_comes_with_its_slide_and_only_what_is_stated(build):
    bullets = (
        "Northlight 3 scores 92.4% on Illuminate v2.1\n99.9% uptime since 2024\nMMLU: 86.1 (5-shot, accuracy)\n"
        "12% better than last year on GSM8K\nTrusted by 40% of test laboratories\n95% on NVIDIA H100"
    )
    results = read_deck(build(["Northlight 3"], ["Why us", bullets]), "pitch")
    assert [result.model_dump(exclude_defaults=True) for result in results] == [
        {"file": "pitch", "place": "slide 2", "model": "Northlight 3", "benchmark": "Illuminate", "version": "2.1"}
        | {"value": 92.4, "scale": "percent"},
        {"file": "pitch", "place": "slide 2", "benchmark": "MMLU", "configuration": "5-shot", "metric": "accuracy"}
        | {"value": 86.1},
    ]


@either_kind
@pytest.mark.parametrize("table", [BY_BENCHMARK, [list(row) for row in zip(*BY_BENCHMARK, strict=True)]])
def test_a_table_is_read_either_way_round(build, table):
    assert figures(build(["86.1 on MMLU", table])) == IN_THE_TABLE


@either_kind
def test_columns_that_describe_a_benchmark_are_no_scores(build):
    table = [["Benchmark", "Shots", "Metric", "Items", "Score (%)"], ["DocSift", "3", "F1", "1,200", "71.5 ± 0.4"]]
    [result] = read_deck(build(["Results", table]), "deck")
    stated = result.model, result.benchmark, result.configuration, result.metric, result.value, result.scale
    assert (*stated, result.uncertainty) == ("", "DocSift", "3-shot", "F1", 71.5, "percent", "± 0.4")


@either_kind
def test_a_big_number_takes_its_caption(build):
    cards = ("94.2%", "on Illuminate"), ("86.1", "MMLU"), ("99.9%", "Uptime")
    assert figures(build(["The numbers", *cards])) == {("", "Illuminate", 94.2), ("", "MMLU", 86.1)}


@either_kind
@pytest.mark.parametrize(
    "body",
    [
        "Northlight 3: 67.2%\nHarbor 70B: 61.0%",
        [["Model", "Accuracy", "Price"], ["Northlight 3", "67.2%", "3.50"], ["Harbor 70B", "61.0%", "1.20"]],
    ],
)
def test_a_title_can_name_the_benchmark(build, body):
    assert figures(build(["GPQA results", body])) == {("Northlight 3", "GPQA", 67.2), ("Harbor 70B", "GPQA", 61)}


@pytest.mark.parametrize(
    ("title", "categories", "series", "expected"),
    [
        ("Results", ["MMLU", "DocSift"], "Harbor", {("Harbor", "MMLU", 86.1), ("Harbor", "DocSift", 57)}),
        ("MMLU", ["Harbor", "Alder"], "Accuracy", {("Harbor", "MMLU", 86.1), ("Alder", "MMLU", 57)}),
    ],
)
def test_a_chart_gives_its_data_as_it_is_shown(title, categories, series, expected):
    deck = Presentation(BytesIO(as_powerpoint([title])))
    data = CategoryChartData(number_format="0.0%")
    data.categories = categories
    data.add_series(series, [0.861, 0.57])
    deck.slides[0].shapes.add_chart(XL_CHART_TYPE.BAR_CLUSTERED, 0, 0, Cm(9), Cm(9), data)
    assert figures(saved(deck)) == expected


def picture_only():
    Image.new("RGB", (40, 30)).save(buffer := BytesIO(), "PDF")
    return buffer.getvalue()


def blank_pdf(pages, password=""):
    writer = PdfWriter()
    for _ in range(pages):
        writer.add_blank_page(100, 100)
    if password:
        writer.encrypt(password)
    writer.write(buffer := BytesIO())
    return buffer.getvalue()


def repacked(content, change):
    with (
        zipfile.ZipFile(BytesIO(content)) as old,
        zipfile.ZipFile(buffer := BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for path in old.namelist():
            new.writestr(path, change(old.read(path)) if path == "ppt/slides/slide1.xml" else old.read(path))
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (picture_only, "only pictures"),
        (lambda: blank_pdf(1, "secret"), "protected by a password"),
        (lambda: blank_pdf(501), "more than 500 pages"),
        (lambda: blank_pdf(1)[:200], "cut short or damaged"),
        (lambda: as_powerpoint(["Prices", [["Plan", "Seats"], ["Team", "25"]]]), "no benchmark figure"),
        (lambda: as_powerpoint(["A"])[:-900], "cut short or damaged"),
        (lambda: repacked(as_powerpoint(["A"]), lambda xml: xml[:90]), "damaged or unusual"),
        (lambda: repacked(as_powerpoint(["A"]), lambda xml: xml + b" " * 10**7), "times its size"),
        (lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "protected by a password"),
        (lambda: b"\xd0\xcf\x11\xe0" + "PowerPoint Document".encode("utf-16-le"), "old format"),
    ],
)
def test_a_deck_that_cannot_be_read_is_refused_with_the_cause(build, cause):
    content = build()
    assert is_deck(content)
    with pytest.raises(InputError, match=f"^pitch .*{cause}"):
        read_deck(content, "pitch")


def test_the_unpacked_size_is_limited(monkeypatch):
    monkeypatch.setattr(powerpoint, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="once unpacked, is larger than"):
        read_deck(as_powerpoint(["A"]), "pitch")


def test_a_zip_that_holds_a_deck_is_no_deck():
    with zipfile.ZipFile(buffer := BytesIO(), "w") as bundle:
        bundle.writestr("pitch.pptx", as_powerpoint(["A"]))
    assert not any(map(is_deck, [buffer.getvalue(), b"", b'{"note": "%PDF-1.7"}']))


def test_any_table_or_text_is_read_or_refused_and_invents_no_value():
    generator = random.Random(1)
    cells = ["", "MMLU", "Model", "Benchmark", "Shots", "86.1%", "1.2.3", "7,", "Version", "on Zed", "(%)", "-", "a\nb"]
    values = set()
    for _ in range(60):
        width = generator.randint(1, 4)
        table = [generator.choices(cells, k=width) for _ in range(generator.randint(1, 4))]
        slide = [generator.choice(cells), table, tuple(generator.choices(cells, k=2))]
        with suppress(InputError):
            values |= {value for _, _, value in figures(as_powerpoint(slide))}
    assert 86.1 in values
    assert values <= {86.1, 7}
