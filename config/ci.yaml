# A check for a CI job: dacey run -c config/ci.yaml
inputs: [../build/demo]
include: ["*.in"]
exclude: [drafts] # a file or a directory, by name
answers: require
output:
  junit: ../build/report.xml   # for the CI system's test view
  markdown: ../build/report.md # for the job's summary page
  json: ../build/report.json   # for merge, and for scripts
