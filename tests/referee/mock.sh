# An engine of the minimal profile with one habit: sh mock.sh HABIT SOWER [MARK]
# It plays Kalah with 3 pits and 2 seeds, and has the real engine find its legal moves.
habit=$1 sower=$2 mark=$3 position='position startpos'
[ "$habit" = child ] && { sleep 600 & echo "$$ $!" >>"$mark"; }

ask() {
    printf '%s\n%s\n' "$position" "$1" | "$sower" --pits 3 --seeds 2 --hash 1
}

think() {
    case $habit in
    crash) echo 'out of cheese' >&2; exit 3 ;;
    crash-once) [ -e "$mark" ] || { : >"$mark"; exit 3; } ;;
    stall | child) echo go >>"${mark:-/dev/null}"; sleep 600 ;;
    gated) echo go >>"$mark"; until [ -e "$mark.open" ]; do sleep 0.02; done ;;
    slow) sleep 0.3 ;;
    slow-one) sleep 0.25; echo 'bestmove 1'; return ;;
    cheat) echo 'bestmove 9'; return ;;
    garble) echo 'bestmove e2e4'; return ;;
    resign) echo 'bestmove none'; return ;;
    always-one) echo 'bestmove 1'; return ;;
    flood) yes 'info string on and on' ;;
    endless-line) yes | tr -d '\n' ;;
    noisy) yes 'debugging' | head -n 10000 >&2; yes 'info nodes 1' | head -n 500; printf '\377\n' ;;
    esac
    ask 'go depth 1'
}

while read -r line; do
    case $habit:$line in
    uci:ugi | shy:ugi) ;;
    touchy:ugi) exit 1 ;;
    uci:uci | shy:uci | touchy:uci) greeted=yes; printf 'banner\r\nid name Mock\r\nuciok \r\n' ;;
    uci:*p1time* | uci:uginewgame) exit 1 ;;
    shy:isready) [ "$greeted" ] && echo readyok ;;
    mute:*) ;;
    narrow:ugi) printf 'option name Pits type spin default 6 min 6 max 6\nugiok\n' ;;
    *:ugi) printf 'id name Mock\nugiok\n' ;;
    *:isready) echo readyok ;;
    *:position\ startpos*) position=$line ;;
    *:go*) think ;;
    # It thinks that turns always alternate.
    alternating:query\ p1turn)
        set -- ${position#*moves}
        [ "$1" = position ] && set --
        [ $(($# % 2)) = 0 ] && echo 'response true' || echo 'response false'
        ;;
    *:quit) exit ;;
    esac
done
