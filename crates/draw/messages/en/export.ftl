export-title = Tickline: how each JavaScript runtime orders this code
export-open = Step through it in Tickline
export-order = { $runtime } ({ $order })
export-separator = {" · "}
export-incomplete = The search for orders was cut short, so more may exist.
export-more-orders = { $count ->
    [one] One more order is
   *[other] { $count } more orders are
} not shown.
export-more-output = { $count ->
    [one] One more line is
   *[other] { $count } more lines are
} not shown.
export-cut-run = The timelines are cut at callback { $shown } of { $count }.
export-cut-code = Only the first { $shown } of { $count } lines of code are shown.
export-step = Callback { $number } of { $count }
export-whole-run = End of the run
