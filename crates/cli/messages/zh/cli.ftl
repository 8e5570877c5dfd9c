cli-cannot-read = 无法读取 { $file }：{ $error }
cli-cannot-write = 无法写入 { $file }：{ $error }
cli-not-text = { $file }:{ $line }: 这不是 UTF-8 文本（可能是 GBK），请另存为 UTF-8 后重试。
cli-more-lines = 另有 { $count } 行没有显示，用 --json 可以得到全部输出。
