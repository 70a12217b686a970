- id: tooldef
  name: tooldef
  description: Check LLM tool definitions
  entry: tooldef check --force-exclude # it picks among the staged files as a folder's search would
  language: golang
  types: [text]
  require_serial: true # tooldef checks its files in parallel
