from dataclasses import replace
from itertools import combinations

import pytest

from neuevent.annotation.document import Document
from neuevent.viewer import render
from tests.notation import Sketch

TEXT = "IL-4 may block expression of TNF.\nTRAF2 does not bind CD40.\nNothing else happens."


def example(partner="CD40", name="doc"):
    sketch = Sketch(TEXT, name)
    sketch.entity("TNF", references=("NCBIGene:7124",))
    inner = sketch.event("Gene_expression", "expression", Theme="TNF", confidence=0.6)
    sketch.event(
        "Negative_regulation", "block", "Speculation", Theme=inner, Cause="IL-4", confidence=0.8
    )
    sketch.event("Binding", "bind", "Negation", Theme="TRAF2", Theme2=partner, confidence=0.9)
    return sketch.document()


def texts(page, selector):
    # Drawing follows the frame in which a passage is seen to be near the screen.
    for _ in range(3):
        page.evaluate("new Promise(requestAnimationFrame)")
    return page.locator(f".passage:not([hidden]) {selector}").all_text_contents()


def boxes(page, selector):
    script = "elements => elements.map(element => element.getBoundingClientRect().toJSON())"
    return page.locator(selector).evaluate_all(script)


def test_text_arcs_and_modifiers(show):
    page = show(render([example()]))
    assert texts(page, ".words") == TEXT.splitlines()
    assert sorted(texts(page, ".role")) == ["Cause", "Theme", "Theme", "Theme"]
    assert page.locator(".arc").count() == 5
    assert texts(page, ".node.speculated") == ["Negative_regulation ?"]
    assert texts(page, ".node.negated") == ["NOT Binding"]


@pytest.mark.parametrize(
    ("control", "value", "confidences"),
    [
        ("type", "Negative_regulation", ["0.80"]),
        ("protein", "il4", ["0.80"]),
        ("protein", "NCBIGene:7124", ["0.60", "0.80"]),
        ("confidence", "0.7", ["0.90"]),
        ("protein", "absent", []),
    ],
)
def test_filters(show, control, value, confidences):
    page = show(render([example()]))
    field = page.locator(f"[name={control}]")
    (field.select_option if control == "type" else field.fill)(value)
    assert texts(page, "li b") == confidences
    assert len(texts(page, ".words")) == bool(confidences)
    assert page.text_content("[name=summary]") == f"{len(confidences)} of 3 events"


def test_verdicts(show):
    page = show(render([example("TNF")], [example()]))
    assert page.text_content("[name=summary]").endswith("2 right, 1 spurious, 1 missed")
    page.select_option("[name=verdict]", "missed")
    assert texts(page, "li") == ["missed[Negation] Binding(Theme TRAF2, Theme2 CD40)"]


def test_pointing_at_an_event_lights_its_own_arcs(show):
    page = show(render([example()]))
    page.locator("li").first.hover()
    assert texts(page, ".node.lit") == ["Gene_expression", "Protein"]
    assert page.locator(".arc.lit").count() == 1


def test_text_stays_text(show):
    markup = "</script><img>&amp;<!--{{x}}"
    sketch = Sketch(f"{markup} binds", markup)
    sketch.event(markup, "binds", markup, Theme=markup)
    page = show(render([sketch.document()]))
    assert page.locator("img").count() == 0
    assert (page.title(), page.text_content("h2")) == (f"Events of {markup}", markup)
    assert texts(page, "li") == [f"[{markup}] {markup}(Theme {markup})"]


def test_highlights_lie_on_their_words_after_astral_characters(show):
    sketch = Sketch("𝛼𝛽𝛾𝛿 and IκBα")
    sketch.entity("IκBα")
    page = show(render([sketch.document()]))
    (highlight,), word = boxes(page, ".mention"), boxes(page, "tspan")[-1]
    for edge in ("left", "right"):
        assert highlight[edge] == pytest.approx(word[edge], abs=1.5)


@pytest.mark.parametrize("width", [420, 1100])
def test_a_crowded_sentence_fits_and_no_labels_overlap(show, width):
    names = [f"P{i}" for i in range(24)]
    sketch = Sketch(f"A and B raise expression of {', '.join(names)} at {'ACGT' * 80} by binding")
    for name in names:
        inner = sketch.event("Gene_expression", "expression", Theme=name)
        binding = sketch.event("Binding", "binding", Theme=name, Theme2="A")
        sketch.event("Positive_regulation", "raise", Theme=inner, Cause=binding)
    page = show(render([sketch.document()]))
    page.set_viewport_size({"width": width, "height": 900})
    assert "".join(texts(page, ".words")) == sketch.text
    labels = boxes(page, ".node rect, .role")
    assert all(box["left"] >= 0 and box["right"] <= width for box in labels + boxes(page, "tspan"))
    for a, b in combinations(labels, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert min(across, down) <= 0


def test_far_documents_are_drawn_when_scrolled_to(show):
    page = show(render([Document("empty", ""), *(example(name=str(i)) for i in range(100))]))
    last = page.locator("article").last
    assert last.locator("svg").count() == 0
    last.scroll_into_view_if_needed()
    last.locator(".node.negated").wait_for()


def test_a_notebook_frame_grows_to_its_content(show):
    document = replace(example(), text=TEXT + " More text." * 30)
    page = show(f"<meta charset=utf-8><body>{document._repr_html_()}")
    frame = page.frames[-1]
    assert len(texts(frame, "li")) == 3
    page.wait_for_function("document.querySelector('iframe').offsetHeight > 1000")
    frame.wait_for_function("document.documentElement.scrollHeight <= innerHeight")
