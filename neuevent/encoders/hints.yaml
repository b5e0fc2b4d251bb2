# What each stage's head is told beside the vectors of its tokens, as feature templates.
# A stage that is not listed does not use the encoder.

trigger: &token
  own: [t.root]
trigger_context: *token
filler: *token

edge:
  own: [type, kind]
  gap(t,a): [distance]
  path(t,a): [length, first, last, core]

theme: &pair
  own: [t.root, kind]
  gap(t,a): [distance]
  path(t,a): [length, first, last, core]
regulation_theme: *pair

fusion: &triple
  own: [type, kind]
  gap(t,b): [distance]
  path(t,b): [length, first, core]
  path(a,b): [length, core]
regulation_cause: *triple

combination:
  own: [type, roles]
  arg: [role kind]
  arg/path(t,a): [role length, role core]
  pair: [pair linked]
  pair/path(a,b): [pair length, pair core]
  out/path(t,a): [role core]

secondary:
  own: [type, kind, role]
  path(t,a): [length, core]
  path(b,a): [length, core]

modifier:
  own: [type]
