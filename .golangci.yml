version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, unconvert]
  settings:
    staticcheck:
      # The page describes its elements in this package's few short words.
      dot-import-whitelist: [simbias/wasm/internal/dom]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
