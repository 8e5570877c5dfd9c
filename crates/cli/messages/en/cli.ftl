cli-cannot-read = Cannot read { $file }: { $error }
cli-cannot-write = Cannot write { $file }: { $error }
cli-not-text = { $file }:{ $line }: This is not UTF-8 text. Save the file as UTF-8 and try again.
cli-more-lines = { $count ->
    [one] One more line is
   *[other] { $count } more lines are
} not shown. --json gives them all.
cli-unknown-format = { $file }: The name must end in .svg, .png or .gif.
cli-png-is-still = A PNG cannot play. Write a .gif or an .svg, or leave out --animate.
cli-gif-plays = A GIF plays every step. Write a .png or an .svg, or leave out --step.
cli-no-fonts = No fonts are installed, so a PNG or GIF would have no text. Install one (fonts-noto-cjk on Debian), or write an .svg.
cli-missing-glyphs = No installed font has { $characters }, so the picture shows boxes there. Install one (on Debian, fonts-noto-cjk or fonts-noto-color-emoji), or write an .svg.
