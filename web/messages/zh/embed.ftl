## The widget's frame

frame-open = 在 Tickline 中打开
frame-edit = 编辑
frame-reset = 还原
frame-bad-runtimes = 已忽略 `runtimes="{ $value }"`。请从 chromium、firefox、node8、node10、node11、node24、node26 中选择一到七个。
frame-bad-step = 已忽略 `step="{ $value }"`。它必须是非负整数。

## The Export menu

export = 导出
export-png = **PNG** 任何平台都能用的图片
export-gif = **GIF** 逐步播放，适合公众号等平台
export-svg = **SVG** 任意缩放都清晰
export-animated-svg = **SVG 动画** 可在 README 或图片标签里播放
export-markdown = **复制为 Markdown** 代码、输出顺序表和链接
export-at-step = PNG 和 SVG 显示当前这一步及其队列
export-working = 正在处理…
export-saved = 已交给浏览器下载。
export-failed = 浏览器未能完成这次导出。
export-not-copied = 浏览器不允许写入剪贴板，请在“嵌入”的文本框里手动复制。
export-no-result = 这段代码还没有结果，需要先成功运行。

## The Embed dialog

embed = 嵌入
embed-title = 嵌入到文章
embed-preview = 预览
embed-widget = **组件** 自动调整高度，在 RSS 里是普通代码块
embed-iframe = **Iframe** 用于不允许脚本的网站
embed-markdown = **Markdown** 用于 GitHub 等两者都不允许的网站
embed-any-language = 自动语言
embed-english = English
embed-chinese = 中文
embed-any-theme = 自动主题
embed-light = 浅色
embed-dark = 深色
embed-at-step = 从当前这一步开始
embed-autoplay = 自动播放
embed-quiz = 猜顺序
embed-editable = 可编辑
embed-local = 这些地址**只在本机有效**。请先把 Tickline 部署到公开的网站，再从那里嵌入。
embed-usual-order = 组件打开时显示各栏的常见顺序，iframe 则会保留你选择的顺序。
