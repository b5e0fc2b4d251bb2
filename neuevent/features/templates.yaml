# Feature templates, by stage and then by frame. docs/features.md lists the frames and terms.
# A trained model keeps the templates that it was trained with.

_token: &token
  own:
    - ""
    - t.raw
    - t.root
    - t.word
    - t.tag
    - t.root t.tag
    - t.shape
    - t.prefix
    - t.suffix2
    - t.suffix3
    - t.suffix4
    - t.entity
    - t.gazette
    - t.gazette t.tag
    - t.joined
    - t.hyphened t.root
    - t.entities
    - t.root t.relation
    - t.root t.children
    - t.prev.stem
    - t.next.stem
    - t.prev.tag
    - t.next.tag
    - t.prev.prev.stem
    - t.next.next.stem
    - t.root t.prev.stem
    - t.root t.next.stem
    - t.root t.next.stem t.next.next.stem
    - t.gazette t.prev.pos t.next.pos
    - t.next.stem t.next.next.stem
    - t.prev.stem t.prev.prev.stem

trigger:
  <<: *token
  window(t): [u.stem, side u.gazette]
  dep(t):
    - label
    - u.stem
    - label u.stem
    - label u.gazette
    - t.root label
    - t.root u.stem
    - t.root label u.gazette
    - t.gazette label u.gazette
  dep(t)/dep(u): [chain u.gazette, u.stem, t.gazette label u.gazette]
  near(t)/path(t,e):
    - core e.entity
    - labels
    - t.root core
    - t.gazette core
    - t.gazette length
    - t.gazette stems

# The pipeline's second detector leans on spelling, the sentence and long chains instead.
trigger_context:
  own: ["", t.raw, t.word, t.tag, t.shape, t.gazette, t.entity, t.entities, t.hyphened,
        t.prev.stem, t.next.stem, t.prev.tag, t.next.tag, t.prev.gazette, t.next.gazette,
        t.raw t.relation, t.raw t.next.stem]
  grams(t): [gram]
  sentence(t): [u.stem]
  window(t): [side u.entity]
  dep(t): [label, label u.stem, label u.pos, t.raw label, t.raw label u.pos]
  dep(t)/dep(u): [chain, chain u.entity, label u.stem]
  dep(t)/dep(u)/dep(u): [chain u.entity, u.gazette]

filler:
  <<: *token
  window(t): [u.stem, side u.gazette]
  dep(t): [label, label u.stem, label u.gazette, t.root label u.gazette]
  dep(t)/dep(u): [chain u.gazette]

entity:
  own: ["", t.raw, t.word, t.shape, t.prefix, t.suffix2, t.suffix3, t.suffix4, t.tag, t.joined,
        t.relation, t.gov.raw, t.relation t.gov.raw, t.shape t.joined,
        t.prev.raw, t.next.raw, t.prev.shape, t.next.shape, t.prev.tag, t.next.tag,
        t.prev.prev.raw, t.next.next.raw, t.prev.suffix3, t.next.suffix3,
        t.raw t.prev.raw, t.raw t.next.raw, t.shape t.prev.shape t.next.shape,
        t.tag t.prev.tag, t.tag t.next.tag, protein, protein t.shape, protein t.tag]
  grams(t): [gram]

edge:
  own:
    - ""
    - type kind
    - type nested
    - t.root kind
    - t.root nested
    - t.word nested
    - type a.stem
    - t.root a.stem
    - type t.tag nested
    - nested t.children
    - nested a.relation
    - nested a.relation a.gov.stem
    - nested a.prev.stem
    - nested a.next.stem
    - nested t.prev.stem
    - nested t.next.stem
    - type t.entities
  gap(t,a):
    - nested distance
    - type nested distance
    - nested side entities
    - nested side words
    - t.root side words
    - t.root side nested
    - sentences
  between(t,a): [u.stem, side u.node]
  dep(a): [nested label, label u.stem, nested label u.node]
  dep(t): [nested label u.node]
  path(t,a):
    - length
    - type nested length
    - labels
    - core
    - nested labels
    - type nested core
    - type kind core
    - t.root core
    - t.root nested core
    - t.tag core
    - t.suffix2 t.tag labels
    - core stems
    - type stems
    - type nested nodes
    - nested core nodes
    - type first
    - t.root first
    - t.tag first last
    - nested last
  path(t,a)/step(route):
    - label
    - place label
    - before label
    - before2 before label
    - before u.stem label
    - before u.node label
    - u.stem label v.stem
    - u.stem label
    - label v.stem
    - u.pos label v.pos
    - u.node label v.node
    - inner.stem
    - type inner.stem
    - type nested inner.node

# The four steps of the pairwise model. The type is their answer, so it is no feature.
theme: &pair
  <<: *token
  window(t): [u.lemma]
  window(a): [side u.lemma]
  attributes(a): [attribute, t.gazette attribute]
  dep(t): [label, label u.lemma, t.root label, t.root label u.gazette]
  dep(a): [label, label u.lemma, t.gazette label u.lemma]
  gap(t,a): [kind, t.lemma kind, t.gazette kind, t.root a.stem, a.next.stem, t.root a.next.stem,
             distance, t.gazette distance, side entities, side words, t.root side words]
  between(t,a): [u.lemma]
  path(t,a):
    - length
    - t.gazette length
    - labels
    - core
    - core kind
    - t.gazette core
    - t.root core
    - t.tag core
    - t.root first
    - core stems
    - t.gazette stems
    - t.root stems
    - core nodes
  path(t,a)/step(route):
    - label
    - place label
    - before label
    - before2 before label
    - before u.stem label
    - u.stem label v.stem
    - u.pos label v.pos
    - u.gazette label v.gazette
    - u.stem label
    - w.stem u.stem v.stem
    - inner.stem
    - inner.node
    - t.gazette inner.gazette
regulation_theme: *pair

fusion: &triple
  own: ["", type, t.root, t.word, t.tag, type kind, t.root kind, b.stem, b.relation, t.children,
        b.next.stem, b.prev.stem]
  gap(t,b): [distance, side words, side entities, t.root side, t.tag side]
  gap(a,b): [distance, side words, entities, same]
  between(a,b): [u.stem]
  dep(b): [label u.stem]
  path(t,b): [length, labels, core, kind core, t.root core, t.tag core, core stems, core nodes]
  path(t,b)/step(route): [place label, before label, before u.stem label, u.stem label v.stem,
                          u.node label v.node, inner.stem]
  path(a,b): [length, labels, core, t.root core, core nodes]
  path(a,b)/step(route): [label, before u.stem label, inner.stem]
  above(source): [level]
regulation_cause: *triple

combination:
  own: &whole
    - ""
    - type
    - type roles
    - type kinds
    - t.root roles
    - t.word roles
    - t.root kinds
    - t.tag roles
    - roles t.relation
    - roles t.children
    - t.root roles t.next.stem
    - type roles parent
  above(source): [level, roles level]
  above(weakest): [level, roles level, type level]
  above(strongest): [level]
  above(rival): [level]
  above(used): [level]
  above(together): [level]
  arg: [role kind, type role kind, t.root role kind, role a.stem, role claimed]
  arg/above(score): [role level]
  arg/above(echo): [role level]
  arg/above(sibling): [role level]
  arg/above(target): [role level]
  arg/path(t,a): [role core, roles role core, t.root role core, type role length, role nodes]
  out/above(score): [roles role level]
  out/path(t,a): [roles role core, roles role first]
  pair: [pair linked]
  pair/gap(a,b): [pair distance, pair words, pair same, pair entities]
  pair/path(a,b): [pair core, pair labels, pair length, pair nodes, t.root pair core]
  pair/path(a,b)/step(route): [pair label, pair inner.stem]
  apart/gap(a,b): [pair words, pair same]
  apart/path(a,b): [roles pair core, roles pair length]

# For graphs that are known to be right, where only the grouping is in question.
certain_combination:
  own: *whole
  arg: [type role kind, roles role kind]
  arg/path(t,a): [roles role core, t.root roles core]
  out: [type roles role, t.root roles role]
  out/path(t,a): [roles role core, roles role first]
  pair: [pair linked, pair crossed]
  pair/gap(a,b): [pair distance, pair words, pair same, pair entities, pair sentences]
  pair/between(a,b): [pair u.stem]
  pair/path(a,b): [pair core, pair labels, pair length, pair nodes, t.root pair core]
  pair/path(a,b)/step(route): [pair label, pair inner.stem]
  apart/gap(a,b): [pair words, pair same, roles pair entities]
  apart/path(a,b): [roles pair core, roles pair length, roles pair labels, t.root roles pair core]

# A site or location `a` of the trigger `t`, for its argument `b`.
secondary:
  own: ["", type, type kind, t.root, t.word, type a.stem, a.shape, type role, a.relation,
        type a.prev.stem, a.next.stem, type role a.stem, t.root a.prev.stem]
  gap(t,a): [type distance, side words, entities]
  gap(b,a): [role distance, side words, role side words, side entities]
  path(t,a): [length, type core, t.root core, labels, core nodes, type first]
  path(t,a)/step(route): [label, before label, u.stem label, inner.stem, inner.node]
  path(b,a): [length, role core, type core, labels, type labels, core nodes, core stems]
  path(b,a)/step(route): [label, before label, inner.stem, inner.node]
  above(target): [level]

modifier:
  own: ["", type, t.raw, t.word, t.prefix, t.tag, t.hyphened, t.prev.word, t.next.word,
        t.prev.word t.prev.prev.word, t.next.word t.next.next.word, t.gov.stem, t.gov.gov.stem,
        t.gov.gov.gov.stem, t.relation t.gov.node]
  window(t): [side u.stem]
  sentence(t): [side u.stem]
  dep(t): [label, label u.stem, u.stem]
  dep(t)/dep(u): [chain, chain u.stem, label u.stem, back.node label u.stem, back.stem u.stem]
  dep(t.gov.gov): [label u.stem]
  arg/dep(a): [label, label u.stem]
  arg: [a.prev.stem, a.prev.prev.stem, a.prev.stem a.prev.prev.stem]
  arg/between(t,a): [u.stem]
  arg/path(t,a)/step(route): [label, inner.stem]
