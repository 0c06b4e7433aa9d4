"""Files in and out: one module for each format. The names are here, so that `--help` needs none of the modules."""

DOCUMENT_FORMATS = ("text", "docx", "pdf", "html", "markdown")
ANNOTATION_FORMATS = ("brackets", "bio", "jsonl", "brat", "doccano", "label-studio", "conllu", "huggingface")
INPUT_FORMATS = (*DOCUMENT_FORMATS, *ANNOTATION_FORMATS, "tokens", "rdtec")
MARKED_FORMATS = (*ANNOTATION_FORMATS, "html")
"""What documents with their terms go out in."""
LIST_FORMATS = ("tsv", "csv", "json", "xlsx", "tbx", "tbx3")
