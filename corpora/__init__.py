"""Sample corpora shipped with crfterm."""
