# shellcheck shell=bash
# Writes a report of each format into the current folder, from the same small job each time. The
# files in a folder named for a release were written by it, and never change.

mkdir data
for name in good wrong plain; do dacey gen mixed --cases 3 --size 4 >"data/$name.in"; done
dacey solve data/good.in | tee data/good.ans data/lost.ans | sed '1s/.*/Maybe/' >data/wrong.ans
: >data/bad.in
dacey explain data/good.in --json explain.json
for shard in 1 2; do
    dacey run data --shard "$shard/2" --label stored --json "run-$shard.json"
done
dacey merge run-1.json run-2.json --json merge.json
dacey judge data/good.in --command 'dacey solve' --command 'echo Maybe' --label stored --json judge.json
dacey stress --command 'echo Maybe' --out failures --json stress.json
dacey gate data/good.in --base 'dacey solve' --candidate 'dacey solve' --threshold 1000 \
    --max-time 0.01 --label stored --json gate.json
dacey bench --family maze --size 4 --cases 3 --solver queue --command 'dacey solve' \
    --command 'echo Maybe' --rounds 6 --label stored --json bench.json
dacey compare bench.json bench.json --json compare.json

# A copy with far longer times makes a step.
sed 's/"samples_ns"/&: [1e9, 1e9, 1e9, 1e9, 1e9, 1e9], "unused"/' \
    bench.json >slower
dacey trend bench.json{,,,} slower{,,} --json trend.json
