- id: tooldef
  name: tooldef
  description: Check LLM tool definitions
  entry: tooldef check
  language: golang
  files: '(\.tools\.json|(^|/)tooldef\.json)$'
  require_serial: true # tooldef checks its files in parallel
