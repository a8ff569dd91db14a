# Turns "tmux capture-pane -e" into SVG. Each character is placed by itself, so the grid holds
# whatever the font. Takes `columns` and `lines`.
BEGIN {
    W = 9; H = 18; MARGIN = 18; INK = "#d5dae3"; PAPER = "#14171f"
    split("#14171f #e0525c #7fd18b #f0c562 #2f5fb3 #c78be8 #5ccfe0 #e8ebf0", palette)
    printf "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d'", \
        columns * W + 2 * MARGIN, lines * H + 2 * MARGIN
    print " font-family='DejaVu Sans Mono' font-size='15'>"
    print "<rect width='100%' height='100%' rx='12' fill='" PAPER "'/>"
}

function restyle(list,    codes, count, i, code) {
    count = split(list, codes, ";")
    for (i = 1; i <= count; i++) {
        code = codes[i] + 0
        if (code == 0 || code == 22) bold = dim = 0
        if (code == 0 || code == 39) ink = ""
        if (code == 0 || code == 49) paper = ""
        if (code == 1) bold = 1
        if (code == 2) dim = 1
        if (code >= 30 && code <= 37) ink = palette[code - 29]
        if (code >= 40 && code <= 47) paper = palette[code - 39]
    }
}

function draw(character, x, y) {
    if (paper)
        printf "<rect x='%d' y='%d' width='%d' height='%d' fill='%s' %s/>\n", x, y, W, H, paper, \
            "shape-rendering='crispEdges'"
    sub(/&/, "\\&amp;", character)
    sub(/</, "\\&lt;", character)
    if (character != " ")
        printf "<text x='%d' y='%d' fill='%s' fill-opacity='%s' font-weight='%s'>%s</text>\n", x, \
            y + 14, ink ? ink : INK, dim ? 0.55 : 1, bold ? "bold" : "normal", character
}

{
    for (column = 0; $0 != ""; $0 = substr($0, used + 1)) {
        used = match($0, /^\033\[([0-9;]*)m/, found) ? RLENGTH : 1
        if (used > 1)
            restyle(found[1])
        else
            draw(substr($0, 1, 1), MARGIN + column++ * W, MARGIN + (NR - 1) * H)
    }
}

END { print "</svg>" }
