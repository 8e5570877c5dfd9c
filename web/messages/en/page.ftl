## Everywhere

close = Close
loading = Loading…
try-again = Try again
download-failed = That could not be downloaded. Check your connection and try again.

## The toolbar

other-language = 中文
theme = Switch between light and dark
lane-add = Add lane

## The source

editor-label = JavaScript snippet
kind = How the snippet is loaded
kind-script = Script / CommonJS
kind-module = ES module
click = Simulated user click
click-none = No user click
click-on = User clicks { $selector }
problem-title = { $line ->
    [0] This cannot run
   *[other] Line { $line } cannot run
}
fix = Fix it
stale = Out of date: this is the last snippet that ran
engine-title = No result
engine-stopped = The engine **stopped answering** on this snippet, so it was restarted. Your code is untouched, and the next edit runs as usual.
engine-not-loaded = The engine **could not be loaded**. Check your connection. Your code is untouched.

## The lanes

lane-runtime = Runtime of lane { $number }
lane-remove = Remove the { $runtime } lane
lane-tabs = Lane to show
phases = Phases of the event loop
order = Order to show
search-running = Looking for other orders…
search-complete = The search for other orders is complete.
search-cut = The search was cut short, so more orders may exist.
timelines-label = Timelines. The Output view has what they print as a table.
lines-shown = Lines { $from }–{ $to } of { $count }
lines-earlier = Earlier
lines-later = Later
go-to-step = Go to that step
play-other = Play the other order

## The transport

play = Play
pause = Pause
first-step = To the start
step-back = Step back
step-forward = Step forward
last-step = To the end
scrubber = Position in the run
position-start = Not started
position-end = Finished
position-callback = Callback { $step } of { $count }
position-event = Event { $step } of { $count }
mode = Size of a step
mode-callback = By callback
mode-event = By event
speed = Speed
show = View of the whole run
show-timelines = Timeline
show-outputs = Output

## Guess the order

quiz-title = Guess the order
quiz-runtime = Runtime to guess for
quiz-hint = Drag the lines, or use the arrows, into an order that this runtime can print.
quiz-unfit = A puzzle needs from { $least } to { $most } lines of output. Edit the snippet, or pick a lesson.
quiz-up = Move { $text } up
quiz-down = Move { $text } down
quiz-moved = Now line { $place } of { $count }
quiz-check = Check
quiz-give-up = Show the answer
quiz-done = Done
quiz-right-title = That is right
quiz-right = { $runtime } can print exactly that.
quiz-wrong-title = The first mistake is line { $line }
quiz-wrong = You put `{ $guessed }` there, but { $runtime } prints `{ $printed }`.

## Lessons, drafts and links

lessons = Lessons
lessons-search = Search the lessons
lessons-none = No lesson matches.
drafts = Drafts
drafts-about = Your edits are saved in this browser as you type. Editing a link, a lesson or an earlier draft starts a new one.
drafts-none = There are no drafts yet.
drafts-at-risk = This browser's storage is **full or blocked**, so your draft lasts only as long as this tab. Use Share to keep it as a link.
draft-about = { $time } · { $count ->
    [one] 1 line
   *[other] { $count } lines
}
draft-delete = Delete
draft-delete-sure = Really delete
share = Share
share-about = The link holds the code, the lanes, their orders and this step. Nothing is uploaded.
share-link = Link
share-copy = Copy
share-quiz = Open it as a quiz, with the answer hidden
share-copied = Copied to the clipboard.
share-not-copied = The browser refused the clipboard. Copy the link from the box.
link-harmless = Your own work is untouched.
