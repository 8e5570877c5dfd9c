## The widget's frame

frame-open = Open in Tickline
frame-edit = Edit
frame-reset = Reset
frame-bad-runtimes = `runtimes="{ $value }"` was ignored. List one to seven of chromium, firefox, node8, node10, node11, node24 and node26.
frame-bad-step = `step="{ $value }"` was ignored. It must be a whole number.

## The Export menu

export = Export
export-png = **PNG** A picture that any site accepts
export-gif = **GIF** Plays step by step, almost anywhere
export-svg = **SVG** Sharp at any size
export-animated-svg = **Animated SVG** Plays in a README or an image tag
export-markdown = **Copy as Markdown** The code, a table of orders and the link
export-at-step = PNG and SVG show this step and its queues
export-working = Working…
export-saved = Sent to your downloads.
export-failed = The browser could not make that export.
export-not-copied = The browser refused the clipboard. Copy the text from its box under Embed.
export-no-result = There is no result for this code yet. It has to run first.

## The Embed dialog

embed = Embed
embed-title = Embed in a post
embed-preview = Preview
embed-widget = **Widget** Sizes itself; a plain code block in feeds
embed-iframe = **Iframe** For sites that allow no scripts
embed-markdown = **Markdown** For GitHub and sites that allow neither
embed-any-language = Auto language
embed-english = English
embed-chinese = 中文
embed-any-theme = Auto theme
embed-light = Light
embed-dark = Dark
embed-at-step = Start at this step
embed-autoplay = Autoplay
embed-quiz = Quiz
embed-editable = Editable
embed-local = These addresses work **only on this computer**. Host Tickline somewhere public, and embed from there.
embed-usual-order = The widget opens on each lane's usual order. The iframe keeps the order that you chose.
