# What a corpus cannot tell about its own names. A trained model keeps a copy.

# The role of the thing that an event happens to, and of the thing that brings it about.
theme_role: Theme
cause_role: Cause

# Roles that task 1 leaves out.
secondary_roles: [Site, CSite, AtLoc, ToLoc]

# Roles that belong to another argument of the same event, and that argument's role.
anchored_roles: {Site: Theme, CSite: Cause}

# Modifiers that deny an event, and those that leave it open.
negating_modifiers: [Negation]
hedging_modifiers: [Speculation]

# Entity types that all mean "gene or gene product". A model reads any of them as its own.
protein_types: [Protein, Gene, Gene_or_gene_product, GeneOrGeneProduct, GGP, Individual_protein,
                Gene_protein_RNA]

supertypes:
  Positive_regulation: Regulation
  Negative_regulation: Regulation
  Transcription: Gene_expression
  Translation: Gene_expression
  Phosphorylation: Protein_modification
  Dephosphorylation: Protein_modification
  Acetylation: Protein_modification
  Deacetylation: Protein_modification
  Ubiquitination: Protein_modification
  Deubiquitination: Protein_modification
  Methylation: Protein_modification
  Demethylation: Protein_modification
  Glycosylation: Protein_modification
  Deglycosylation: Protein_modification
  Hydroxylation: Protein_modification
  Dehydroxylation: Protein_modification

# Types that act on their theme: 1 promotes it, -1 inhibits it and 0 does not say which.
regulation_signs: {Positive_regulation: 1, Catalysis: 1, Negative_regulation: -1, Regulation: 0}

# Processes that make more (1) or less (-1) of their theme.
amount_signs: {Gene_expression: 1, Transcription: 1, Translation: 1, Synthesis: 1,
               Protein_catabolism: -1, Catabolism: -1}

# Types that join their themes to each other.
binding_types: [Binding]

# INDRA's statement for promoting a thing, then the one for inhibiting it.
indra_statements:
  activity: [Activation, Inhibition]
  amount: [IncreaseAmount, DecreaseAmount]
  binding: [Complex]
indra_modifications:
  Phosphorylation: [Phosphorylation, Dephosphorylation]
  Dephosphorylation: [Dephosphorylation, Phosphorylation]
  Acetylation: [Acetylation, Deacetylation]
  Deacetylation: [Deacetylation, Acetylation]
  Ubiquitination: [Ubiquitination, Deubiquitination]
  Deubiquitination: [Deubiquitination, Ubiquitination]
  Methylation: [Methylation, Demethylation]
  Demethylation: [Demethylation, Methylation]
  Glycosylation: [Glycosylation, Deglycosylation]
  Deglycosylation: [Deglycosylation, Glycosylation]
  Hydroxylation: [Hydroxylation, Dehydroxylation]
  Dehydroxylation: [Dehydroxylation, Hydroxylation]

# The prefix of a database id, in lower case, and INDRA's name for that database.
indra_namespaces: {ncbigene: EGID, geneid: EGID, entrezgene: EGID, uniprot: UP, uniprotkb: UP,
                   hgnc: HGNC, mesh: MESH, ncbitaxon: TAXONOMY}
