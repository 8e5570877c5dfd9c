cli-cannot-read = Cannot read { $file }: { $error }
cli-cannot-write = Cannot write { $file }: { $error }
cli-not-text = { $file }:{ $line }: This is not UTF-8 text. Save the file as UTF-8 and try again.
cli-more-lines = { $count ->
    [one] One more line is
   *[other] { $count } more lines are
} not shown. --json gives them all.
