## Everywhere

close = 关闭
loading = 加载中…
try-again = 再试一次
download-failed = 下载失败，请检查网络后重试。

## The toolbar

other-language = English
theme = 切换浅色和深色
lane-add = 添加环境

## The source

editor-label = JavaScript 代码
kind = 代码的加载方式
kind-script = 脚本 / CommonJS
kind-module = ES 模块
click = 模拟用户点击
click-none = 不模拟点击
click-on = 用户点击 { $selector }
problem-title = { $line ->
    [0] 无法运行
   *[other] 第 { $line } 行无法运行
}
fix = 一键修复
stale = 已过期：这是上一次成功运行的结果
engine-title = 没有结果
engine-stopped = 引擎在运行这段代码时**失去响应**，已经重启。你的代码没有改动，下次编辑会照常运行。
engine-not-loaded = 引擎**加载失败**，请检查网络。你的代码没有改动。

## The lanes

lane-runtime = 第 { $number } 栏的运行环境
lane-remove = 移除 { $runtime } 这一栏
lane-tabs = 要查看的环境
phases = 事件循环的阶段
order = 要查看的顺序
search-running = 正在寻找其他顺序…
search-complete = 对其他顺序的搜索已完成。
search-cut = 搜索提前结束，可能还有其他顺序。
timelines-label = 时间线。“输出”视图以表格列出打印的内容。
lines-shown = 第 { $from }–{ $to } 行，共 { $count } 行
lines-earlier = 上一页
lines-later = 下一页
go-to-step = 跳到这一步
play-other = 播放另一种顺序

## The transport

play = 播放
pause = 暂停
first-step = 回到开头
step-back = 上一步
step-forward = 下一步
last-step = 跳到结尾
scrubber = 执行进度
position-start = 尚未开始
position-end = 已结束
position-callback = 回调 { $step } / { $count }
position-event = 事件 { $step } / { $count }
mode = 单步的粒度
mode-callback = 按回调
mode-event = 按事件
speed = 速度
show = 整次运行的视图
show-timelines = 时间线
show-outputs = 输出

## Guess the order

quiz-title = 猜输出顺序
quiz-runtime = 要猜的运行环境
quiz-hint = 把这些行排成该环境可能的输出顺序。可以拖动，也可以用箭头。
quiz-unfit = 出题需要 { $least } 到 { $most } 行输出。请修改代码，或选一节课程。
quiz-up = 上移 { $text }
quiz-down = 下移 { $text }
quiz-moved = 现在是第 { $place } 行，共 { $count } 行
quiz-check = 提交
quiz-give-up = 查看答案
quiz-done = 完成
quiz-right-title = 答对了
quiz-right = { $runtime } 确实可以这样输出。
quiz-wrong-title = 第一处错误在第 { $line } 行
quiz-wrong = 你排的是 `{ $guessed }`，而 { $runtime } 输出的是 `{ $printed }`。

## Lessons, drafts and links

lessons = 课程
lessons-search = 搜索课程
lessons-none = 没有匹配的课程。
drafts = 草稿
drafts-about = 你的修改会随时保存在这个浏览器里。编辑链接、课程或旧草稿时，会另存为新草稿。
drafts-none = 还没有草稿。
drafts-at-risk = 浏览器存储**已满或被禁用**，关闭这个标签页后草稿就会丢失。请用“分享”把它存成链接。
draft-about = { $time } · { $count } 行
draft-delete = 删除
draft-delete-sure = 确认删除
share = 分享
share-about = 链接里带有代码、各个环境、所选顺序和当前这一步，不会上传任何内容。
share-link = 链接
share-copy = 复制
share-quiz = 以“猜输出顺序”打开，隐藏答案
share-copied = 已复制到剪贴板。
share-not-copied = 浏览器不允许写入剪贴板，请手动复制上面的链接。
link-harmless = 你自己的代码不受影响。
