version: "2"

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - misspell
    - revive
    - unconvert
    - unparam
  settings:
    gocognit:
      min-complexity: 35
    errcheck:
      exclude-functions:
        - (*os.File).Close
        # They write to buffers, whose Flush reports the error, or to stderr.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    # Imports run one way: physics <- objectives <- search <- results <- internal <- cmd.
    # internal/fault, internal/pool and internal/textfile sit below all of them.
    depguard:
      rules:
        leaves:
          files: ["${base-path}/internal/fault/**", "${base-path}/internal/pool/**", "${base-path}/internal/textfile/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: github.com/hopsolve/hopsolve, desc: a leaf imports only fault }]
          allow: [github.com/hopsolve/hopsolve/internal/fault]
        physics:
          files: ["${base-path}/physics/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: github.com/hopsolve/hopsolve, desc: physics imports no higher layer }]
          allow:
            - github.com/hopsolve/hopsolve/internal/fault
            - github.com/hopsolve/hopsolve/physics
        objectives:
          files: ["${base-path}/objectives/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: github.com/hopsolve/hopsolve, desc: objectives imports no higher layer }]
          allow:
            - github.com/hopsolve/hopsolve/internal/fault
            - github.com/hopsolve/hopsolve/physics
            - github.com/hopsolve/hopsolve/objectives
        search:
          files: ["${base-path}/search/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: github.com/hopsolve/hopsolve, desc: search imports no higher layer }]
          allow:
            - github.com/hopsolve/hopsolve/internal/fault
            - github.com/hopsolve/hopsolve/internal/pool
            - github.com/hopsolve/hopsolve/physics
            - github.com/hopsolve/hopsolve/objectives
            - github.com/hopsolve/hopsolve/search
        results:
          files: ["${base-path}/results/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: github.com/hopsolve/hopsolve/internal, desc: results imports no higher layer }]
          allow:
            - github.com/hopsolve/hopsolve/internal/fault
            - github.com/hopsolve/hopsolve/internal/textfile

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
