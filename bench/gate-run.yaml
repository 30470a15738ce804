# What `make perf-gate` times `dacey run` on: many small files with their answers.
bench:
  workloads:
    - {name: tree, generate: {family: mixed, cases: 50, size: 20, files: 3000}}
