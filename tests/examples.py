"""One small annotated abstract, written by hand in every input format."""

import json

TITLE = "TNF-α induces IL-6."
ABSTRACT = "Phosphorylation of STAT3 at Tyr705 was not blocked by SOCS 1."
TEXT = f"{TITLE}\n{ABSTRACT}"
# Text, start and NCBI Gene id.
GENES = [("TNF-α", 0, "7124"), ("IL-6", 14, "3569"), ("STAT3", 39, "6774"), ("SOCS 1", 74, "8651")]
EVENTS = [
    "Positive_regulation(Theme IL-6, Cause TNF-α)",
    "Phosphorylation(Theme STAT3, Site Tyr705)",
    "[Negation] Negative_regulation(Theme Phosphorylation(Theme STAT3, Site Tyr705), Cause SOCS 1)",
]

A1 = """\
T1\tProtein 0 5\tTNF-α
T2\tProtein 14 18\tIL-6
T3\tProtein 39 44\tSTAT3
T4\tProtein 74 80\tSOCS 1
"""
A2 = """\
T7\tEntity 48 54\tTyr705
T5\tPositive_regulation 6 13\tinduces
T6\tPhosphorylation 20 35\tPhosphorylation
T8\tNegative_regulation 63 70\tblocked
E1\tPositive_regulation:T5 Theme:T2 Cause:T1
E2\tPhosphorylation:T6 Theme:T3 Site:T7
E3\tNegative_regulation:T8 Theme:E2 Cause:T4
M1\tNegation E3
"""

PUBTATOR = f"101|t|{TITLE}\n101|a|{ABSTRACT}\n" + "".join(
    f"101\t{start}\t{start + len(name)}\t{name}\tGene\t{id}\n" for name, start, id in GENES
)

_PASSAGES = [("title", 0, TITLE, GENES[:2]), ("abstract", 20, ABSTRACT, GENES[2:])]


def bioc_document(passages=_PASSAGES, id="101"):
    return {
        "id": id,
        "infons": {},
        "relations": [],
        "passages": [
            {
                "infons": {"type": type},
                "offset": offset,
                "text": text,
                "annotations": [
                    {
                        "id": gene,
                        "infons": {"type": "Gene", "identifier": gene},
                        "text": name,
                        "locations": [{"offset": start, "length": len(name)}],
                    }
                    for name, start, gene in genes
                ],
            }
            for type, offset, text, genes in passages
        ],
    }


BIOC_JSON = json.dumps({"source": "", "documents": [bioc_document()]}, indent=1, ensure_ascii=False)
BIOC_XML = (
    '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE collection SYSTEM "BioC.dtd">\n'
    "<collection><source/><date/><key/>\n<document><id>101</id>\n"
    + "".join(
        f'<passage><infon key="type">{type}</infon><offset>{offset}</offset>\n<text>{text}</text>\n'
        + "".join(
            f'<annotation id="{gene}"><infon key="type">Gene</infon>'
            f'<infon key="identifier">{gene}</infon>'
            f'<location offset="{start}" length="{len(name)}"/><text>{name}</text></annotation>\n'
            for name, start, gene in genes
        )
        + "</passage>\n"
        for type, offset, text, genes in _PASSAGES
    )
    + "</document>\n</collection>\n"
)


def citation(pmid, title=TITLE, abstract=f"<AbstractText>{ABSTRACT}</AbstractText>", version=1):
    return (
        f'<PubmedArticle><MedlineCitation><PMID Version="{version}">{pmid}</PMID>\n'
        f"<Article><ArticleTitle>{title}</ArticleTitle>\n<Abstract>{abstract}</Abstract></Article>\n"
        "<CommentsCorrectionsList><CommentsCorrections><PMID>9</PMID></CommentsCorrections>"
        "</CommentsCorrectionsList></MedlineCitation></PubmedArticle>\n"
    )


def pubmed(*records):
    head = '<?xml version="1.0" encoding="UTF-8"?>\n'
    return f"{head}<PubmedArticleSet>\n{''.join(records)}</PubmedArticleSet>\n"


def jats(body="", rest="", doctype='<!DOCTYPE article SYSTEM "JATS-archivearticle1.dtd">'):
    return (
        f'{doctype}\n<article xmlns:mml="http://www.w3.org/1998/Math/MathML">\n'
        '<front><article-meta><article-id pub-id-type="pmid">101</article-id>\n'
        f"<title-group><article-title>{TITLE}</article-title></title-group>\n"
        f"<abstract><p>{ABSTRACT}</p></abstract></article-meta></front>\n"
        f"<body>{body}</body>{rest}</article>\n"
    )


def denotation(id, begin, end, type):
    return {"id": id, "span": {"begin": begin, "end": end}, "obj": type}


def triples(letter, *rows):
    return [
        dict(zip(("id", "subj", "pred", "obj"), (f"{letter}{number}", *row), strict=True))
        for number, row in enumerate(rows, 1)
    ]


PUBANNOTATION = json.dumps(
    {
        "sourcedb": "PubMed",
        "sourceid": "101",
        "text": TEXT,
        "denotations": [
            *(
                denotation(f"T{n}", g[1], g[1] + len(g[0]), "Protein")
                for n, g in enumerate(GENES, 1)
            ),
            denotation("T7", 48, 54, "Entity"),
            denotation("E1", 6, 13, "Positive_regulation"),
            denotation("E2", 20, 35, "Phosphorylation"),
            denotation("E3", 63, 70, "Negative_regulation"),
        ],
        "relations": triples(
            "R",
            ("T2", "themeOf", "E1"),
            ("T1", "causeOf", "E1"),
            ("T3", "themeOf", "E2"),
            ("T7", "siteOf", "E2"),
            ("E2", "themeOf", "E3"),
            ("T4", "causeOf", "E3"),
        ),
        "modifications": [{"id": "M1", "pred": "Negation", "obj": "E3"}],
    },
    indent=1,
    ensure_ascii=False,
)

_JSONL_RECORD = {
    "neuevent": 1,
    "id": "101",
    "text": TEXT,
    "entities": [
        {"id": f"T{n}", "type": "Protein", "spans": [[start, start + len(name)]], "text": name}
        for n, (name, start, _) in enumerate(GENES, 1)
    ],
    "events": [
        {
            "id": "E1",
            "type": "Positive_regulation",
            "trigger": {"id": "T5", "type": "Positive_regulation", "spans": [[6, 13]]},
            "arguments": [{"role": "Theme", "target": "T2"}, {"role": "Cause", "target": "T1"}],
            "confidence": 0.75,
        }
    ],
}
JSONL = json.dumps(_JSONL_RECORD, ensure_ascii=False) + "\n"

# The files of the abstract in each input format. The first is the one to name.
FILES = {
    "text": {"101.txt": TEXT},
    "standoff": {"101.txt": TEXT, "101.a1": A1, "101.a2": A2},
    "brat": {"101.txt": TEXT, "101.ann": A1 + A2},
    "pubtator": {"corpus.txt": PUBTATOR},
    "bioc-xml": {"corpus.xml": BIOC_XML},
    "bioc-json": {"corpus.json": BIOC_JSON},
    "pubmed": {"corpus.xml": pubmed(citation(101))},
    "jats": {"corpus.xml": jats()},
    "pubannotation": {"corpus.json": PUBANNOTATION},
    "jsonl": {"corpus.jsonl": JSONL},
}


def write(folder, files):
    """Write the files byte for byte, and give the path of the first."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / next(iter(files))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name[0] != "."}


def names(document):
    """What the text says at each given entity."""
    return [
        " ".join(document.text[entity.start : entity.end].split())
        for entity in document.entities
        if entity.given
    ]
