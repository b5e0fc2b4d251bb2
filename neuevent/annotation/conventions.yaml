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
