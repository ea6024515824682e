"""The names of the files that a pack carries inside its PDF."""

PACK_DOCUMENT = "pack.json"
AUDIT_CHAIN = "audit-chain.jsonl"
MANIFEST = "manifest.json"
RECORDS = "records.jsonl"
EVIDENCE = "evidence.json"
