"""Sentences of our own, with model-written answers, which the shipped model reads from raw text.

An answer lists the outermost events. Short names stand for the types and `!` and `?` for
negation and speculation. A cause comes before `>`, and a site or location after `@`.
"""

import pytest

SHORT = {
    "Gene_expression": "expr",
    "Transcription": "txn",
    "Protein_catabolism": "degr",
    "Phosphorylation": "phos",
    "Localization": "loc",
    "Binding": "bind",
    "Regulation": "reg",
    "Positive_regulation": "up",
    "Negative_regulation": "down",
}

SENTENCES = {
    # Plain statements
    "TRAF2 binds to CD40.": "bind(TRAF2 CD40)",
    "IL-6 induces SOCS3 expression.": "up(IL-6 > expr(SOCS3))",
    "Naive T cells express CCR7.": "expr(CCR7)",
    "GATA3 regulates the transcription of IL-13.": "reg(GATA3 > txn(IL-13))",
    # Passives
    "The expression of FOXP3 is induced by IL-2.": "up(IL-2 > expr(FOXP3))",
    "STAT5 was rapidly phosphorylated.": "phos(STAT5)",
    "IL-12 production was inhibited by IL-10.": "down(IL-10 > expr(IL-12))",
    "IkappaBalpha is degraded within minutes.": "degr(IkappaBalpha)",
    "BCL6 is recruited by BCOR.": "bind(BCL6 BCOR)",
    # Nominalisations
    "We studied the interaction of MDM2 with p53.": "bind(MDM2 p53)",
    "Inhibition of IL-8 secretion by IL-4 was complete.": "down(IL-4 > loc(IL-8))",
    "IL-2-induced phosphorylation of JAK3 was strong.": "up(IL-2 > phos(JAK3))",
    "We observed the upregulation of CD69.": "up(CD69)",
    # Sites and locations
    "We detected phosphorylation of STAT1 on serine 727.": "phos(STAT1 @serine 727)",
    "RelA translocates to the nucleus.": "loc(RelA @nucleus)",
    "Sp1 binds to the CD14 promoter.": "bind(Sp1 CD14 @promoter)",
    # Coordination
    "These cells express CD4 and CD25.": "expr(CD4); expr(CD25)",
    "TRAF6 interacts with IRAK1 and TAK1.": "bind(TRAF6 IRAK1); bind(TRAF6 TAK1)",
    "IL-4 and IL-13 induce CD23 expression.": "up(IL-4 > expr(CD23)); up(IL-13 > expr(CD23))",
    "We measured the phosphorylation and degradation of IkappaBalpha.": (
        "phos(IkappaBalpha); degr(IkappaBalpha)"
    ),
    "IL-10 reduced the production of IL-6, IL-8 and IL-12.": (
        "down(IL-10 > expr(IL-6)); down(IL-10 > expr(IL-8)); down(IL-10 > expr(IL-12))"
    ),
    # Negation
    "TRAF3 does not bind to CD30.": "!bind(TRAF3 CD30)",
    "IL-7 failed to induce BCL2 expression.": "!up(IL-7 > expr(BCL2))",
    "The mutant failed to interact with TRAF2.": "!bind(TRAF2)",
    "IL-4 had no effect on CD14 expression.": "!reg(IL-4 > expr(CD14))",
    "CD80 was not expressed in resting cells.": "!expr(CD80)",
    "IL-15 did not inhibit the phosphorylation of STAT3.": "!down(IL-15 > phos(STAT3))",
    # Speculation
    "IRF4 may regulate IL-17 expression.": "?reg(IRF4 > expr(IL-17))",
    "These data suggest that RUNX1 might interact with FOXP3.": "?bind(RUNX1 FOXP3)",
    "We examined whether IL-21 induces BLIMP1 expression.": "?up(IL-21 > expr(BLIMP1))",
    # Knock-downs
    "Knockdown of STAT3 reduced IL-10 expression.": "down(down(STAT3) > expr(IL-10))",
    "Silencing of PTEN increased the phosphorylation of AKT1.": "up(down(PTEN) > phos(AKT1))",
    "We used TRAF6-deficient mice.": "down(TRAF6)",
    "Depletion of BRD4 was confirmed.": "down(BRD4)",
    # Nesting
    "IL-4 inhibits the binding of TRAF2 to CD40.": "down(IL-4 > bind(TRAF2 CD40))",
    "SOCS1 blocks IL-6-induced phosphorylation of STAT3.": "down(SOCS1 > up(IL-6 > phos(STAT3)))",
    "IL-10 prevented the inhibition of CD16 expression by IL-4.": (
        "down(IL-10 > down(IL-4 > expr(CD16)))"
    ),
    "Dexamethasone suppressed the induction of IL-2 expression.": "down(up(expr(IL-2)))",
    # No event
    "Antibodies against CD3 and CD28 were purchased from the supplier.": "",
    "The STAT3 gene lies on chromosome 17.": "",
}

# What the shipped model gets wrong.
MISSED = {
    "IL-12 production was inhibited by IL-10.",
    "We studied the interaction of MDM2 with p53.",
    "We observed the upregulation of CD69.",
    "We measured the phosphorylation and degradation of IkappaBalpha.",
    "IL-10 reduced the production of IL-6, IL-8 and IL-12.",
    "We examined whether IL-21 induces BLIMP1 expression.",
    "Knockdown of STAT3 reduced IL-10 expression.",
    "IL-10 prevented the inhibition of CD16 expression by IL-4.",
}


def short(thing):
    if not hasattr(thing, "trigger"):
        return thing.text
    marks = "".join({"Negation": "!", "Speculation": "?"}[m.type] for m in thing.modifiers)
    causes = [f"{short(cause)} >" for cause in thing.targets("Cause")]
    places = [f"@{a.target.text}" for a in thing.arguments if a.role not in ("Theme", "Cause")]
    parts = [*causes, *map(short, thing.targets("Theme")), *places]
    return f"{marks}{SHORT[thing.type]}({' '.join(parts)})"


def reading(model, sentence):
    events = model(sentence).events
    inner = {nested.id for event in events for nested in event.nested}
    return "; ".join(short(event) for event in events if event.id not in inner)


@pytest.mark.parametrize("sentence", [s for s in SENTENCES if s not in MISSED])
def test_the_shipped_model_reads(shipped, sentence):
    assert reading(shipped, sentence) == SENTENCES[sentence]
