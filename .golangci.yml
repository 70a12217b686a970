version: "2"
run:
  build-tags: [e2e] # the tests that need real editors, npm or git
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - intrange
    - misspell
    - modernize
    - nilerr
    - revive
    - unconvert
    - unparam
    - wastedassign
  settings:
    misspell:
      ignore-rules: [descripton, desciption, proprties, requried] # slips that fixtures make on purpose
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [tooldef]
