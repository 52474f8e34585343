# shellcheck shell=bash
# These run on the target, so that a profiler ends even if the desktop vanishes. The desktop sends an empty line now
# and then; the end of input, or 90 s of silence, means that it has gone.

# marked MARK: the processes that were started with RIDGELINE_JOB=MARK, orphans included.
marked() {
    grep -lsxzF "RIDGELINE_JOB=$1" /proc/[0-9]*/environ | cut -d/ -f3
}

# logged FILE: tee outlives the connection, so that no write kills the profiler before it has exported.
logged() {
    exec > >(trap '' INT HUP PIPE; exec tee -a "$1" 2>/dev/null 3<&-) 2>&1
}

# guarded MARK LOG COMMAND...: any line but an empty one sends SIGINT, and a job that ignores it is ended by force.
guarded() {
    exec 3<&0
    (
        trap '' INT HUP
        while read -r -t 90 word <&3 && [ -z "$word" ]; do :; done
        kill -INT $$ || [ -n "$word" ] || exit
        for signal in INT TERM KILL; do
            # shellcheck disable=SC2016
            marked "$1" | xargs -r sh -c 'kill -s "$0" "$@"' "$signal"
            for _ in $(seq "${RIDGELINE_GRACE:-30}"); do sleep 1; [ -n "$(marked "$1")" ] || exit; done
        done
    ) >/dev/null 2>&1 &
    logged "$2"
    exec "${@:3}" </dev/null 3<&-
}

# attended LOG COMMAND...: passes lines on, and says quit in the end. At the end of its input msprof would prompt for ever.
attended() {
    exec 3<&0
    logged "$1"
    exec "${@:2}" < <(
        exec 2>/dev/null
        trap '' INT HUP PIPE
        while read -r -t 90 word <&3 && [ "$word" != quit ]; do [ -z "$word" ] || echo "$word"; done
        echo quit
        for _ in $(seq 450); do kill -0 $$ || exit; sleep 0.2; done
        kill -TERM $$
    ) 3<&-
}

# posted_if_left HOST PORT PATH: sends the request unless a line says that the desktop has done so.
posted_if_left() {
    trap '' INT HUP PIPE
    while read -r -t 90 word; do [ -z "$word" ] || exit 0; done
    exec 3<>"/dev/tcp/$1/$2"
    printf 'POST %s HTTP/1.1\r\nHost: %s\r\nContent-Length: 0\r\nConnection: close\r\n\r\n' "$3" "$1" >&3
    timeout 1800 cat <&3 >/dev/null
}
