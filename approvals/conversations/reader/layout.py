"""Which parts of a message its sender typed, as against a channel's envelope and pasted text."""

import re
from collections.abc import Iterator

from approvals.conversations.notes import TurnSpan
from approvals.conversations.reader.patterns import FLAGS, compile_cue, join_alternatives, join_phrases
from approvals.models import Omission

Region = tuple[int, int, Omission]

LINES = FLAGS | re.MULTILINE
# Tags that clients put around what the user typed. Any other tag holds something attached.
_OWN_TAGS = r"(?:user[-_]?(?:query|message|input|prompt)?|query|message|msg|task|request|human|p)"
# Inside a sentence, a mention or a bracket is one of its words.
_BETWEEN_SENTENCES = r"(?:^|(?<=[\]】>.!?。！？]))[ \t]*"
_STAMP = r"(?:\d{1,2}:\d\d|\d{4}[-/.年]\d\d?[-/.月]\d\d?|\d\d?/\d\d?/\d{2,4})"
_CHANNELS = join_alternatives("""
    telegram|whatsapp|slack|discord|signal|imessage|sms|wechat|teams|line|matrix|e-?mail|web ?chat|feishu|lark
    (?:message|msg|chat|user|sender|thread|channel|session)[ _]?(?:id)? ?[:=]|from[ :]|via |channel|source:
    image|photo|audio|voice|video|file|sticker|attachment|media|transcri|queued
    微信|企业微信|飞书|钉钉|来自|渠道|图片|语音|视频|文件|表情|动画表情|链接|消息|群聊|私聊|系统
""")
ENVELOPE = re.compile(
    join_alternatives(rf"""
        ^[ \t]*(?:[\[(【](?=[^\])】\n]{{0,100}}{_STAMP})[^\])】\n]{{1,160}}[\])】][ \t:]*)+
        {_BETWEEN_SENTENCES}[\[【]{_CHANNELS}[^\]】\n]{{0,160}}[\]】][ \t:]*(?:@[^\s,:，：]{{1,30}}[\s,:，：]+)?
        ^[ \t]*\d{{4}}[-/]\d\d?[-/]\d\d?[ T]\d\d?:\d\d(?::\d\d)?\S{{0,12}}(?: (?-i:[A-Z]{{3,4}})\b)?[ \t|:-]*
        ^[ \t]*\d\d?/\d\d?/\d{{2,4}},? \d\d?:\d\d(?: ?[ap]m)? - ?
        ^[ \t]*(?:<[@#!][\w|.-]{{1,60}}>[ \t:,]*|<at [^<>]{{1,80}}>[^<>]{{0,40}}</at>)+
        (?:\A|(?<=[\]】]))[ \t]*@[^\s,:，：]{{1,30}}[\s,:，：]+|</?{_OWN_TAGS}(?: [^<>\n]{{0,200}})?>
        ^[^\n]{{0,60}}\((?:untrusted|trusted)[^)\n]{{0,40}}\):[ \t]*$
        ^(?:system|current (?:date|time)|timestamp|sender|channel|session|chat|message[ _]id)(?:[ _]id)?: .*$
        ^(?:from|to|cc|bcc|subject|date|sent|reply-to|发件人|收件人|抄送|主题|发送时间|当前时间|发送者)[:：].*$
        ^(?:sent from my|get outlook for|发自我的|从我的.{{1,12}}发送).*$
        ^(?:-- ?|(?:best|kind|warm) regards,?|regards,|sincerely,?|best,|cheers,|thanks,|此致)[ \t]*\n
            (?![\s\S]{{0,500}}(?:\bi\b|(?<!from )\bmy\b|(?<!发自)我))(?:.{{0,80}}\n){{0,5}}.{{0,80}}\Z
        ^(?:user|human|me|用户)(?: (?:question|message|query|input))?(?:: |：)|^(?:question|query|问题)(?:: |：)
        ^.{{1,40}} [—–-] (?:today|yesterday) at \d\d?:\d\d.{{0,3}}$
        \A(?:/[a-z_]+(?:@\w+)?\s*\Z|(?:read )?heartbeat(?:_ok|\.md)[\s\S]*)
    """),
    LINES,
)
BLOCK = re.compile(
    join_alternatives(rf"""
        (?P<fence>```|~~~|\"\"\")[\s\S]*?(?:(?P=fence)|\Z)
        {_BETWEEN_SENTENCES}<(?!{_OWN_TAGS}[ >])(?P<tag>[a-z][\w-]{{2,40}})(?: [^<>\n]{{0,200}})?>(?=\s*\n|
            .{{0,2000}}</(?P=tag)>)[\s\S]*?(?:</(?P=tag)>|\Z)
        ^[ \t]*(?:"(?=\S+ \S+ \S|[^\x00-\x7f]{{5}})[^"]{{1,4000}}"|“[^”]{{6,4000}}”)[ \t]*$
        ^\W{{0,4}}(?:(?:relevant|retrieved|recalled|stored|user|known) (?:memor(?:y|ies)|facts|context)|memories|
            search results|(?:相关|已知|用户)记忆)[^\n]{{0,30}}[:：]\W{{0,2}}\n[\s\S]*?(?=\n\n|\Z)
        \A(?:context|背景资料|参考资料)[:：]\s[\s\S]*?(?=\n(?:user )?(?:question|query|问题)[:：])
        \[(?:replying to|quot(?:e|ing))[^\]\n]{{0,200}}\](?:[\s\S]{{0,2000}}?\[/(?:replying|quote)\])?
        ^(?:-{{2,}} ?(?:original|forwarded|原始|转发)|begin forwarded message|on .{{5,120}} wrote:$|
            在.{{5,80}}写道[:：])[\s\S]*
        (?<=\n\n)(?:dear [^\n]{{1,40}}|(?:hi|hello) (?-i:[A-Z])\w+,|尊敬的)[\s\S]*?(?=\n\n(?:btw|by the way|anyway|
            personally|对了)|\Z)
        ^[ \t]*[>＞].*$|^「[^\n]{{1,500}}」\n(?:- ){{3,}}-?
    """),
    LINES,
)
# A channel's event, sent as it came.
JSON_WRAPPER = re.compile(
    r'\s*\{(?=[^{}]*"(?:channel|from|sender|chat_id)")'
    r'[^{}]{0,500}?"(?:text|message|body)": ?"(?P<typed>[^"\\]*)"[^{}]*\}\s*'
)
MACHINE_LINE = re.compile(
    join_alternatives(rf"""
        ^\W{{0,3}}(?:{_STAMP}\S*\s+){{0,3}}\W?(?-i:ERROR|WARN(?:ING)?|INFO|DEBUG|FATAL|TRACE|FAILED|PASSED)\b
        ^\s*(?:traceback \(|file ".+", line \d|at [\w.$<>]+ ?\(.*\)$|[\w.]+(?-i:Error|Exception)\b:|npm (?:err|warn)|
            fatal: |error[:\[])
        ^\s*(?:[$%] [a-z.]|\S+@\S+:\S*[$#] |(?-i:def|class|function|const|let|var) \w+ ?[(=:]|(?-i:import) [\w.]+$|
            (?-i:from) \S+ import )
        ^\s*(?:(?-i:SELECT|INSERT|UPDATE|CREATE) [\w*]|#include|diff --git|@@ |[{{}}\]]|\[\s*[{{"]|\[$|"[\w -]+": |
            <[/!?]?[a-z]+[ >]|[\w.]+ ?= ?\S+$)
        [{{}}]\s*$|\);\s*$|^\|.*\|\s*$|\t.*\t
    """),
    FLAGS,
)
_TEXTS = """
    e-?mails?|letters?|messages?|texts?|articles?|posts?|reviews?|paragraphs?|essays?|drafts?|transcripts?|logs?
    passages?|sentences?|documents?|page|excerpt|snippet|output|errors?|story|poem|lyrics|speech|resume|cv|bio|dm|tweet
    complaint|ticket|reply|comment|chat|listing|ad|script|homework|exercise|thread
    line|opening|chapter|scene|dialogue|quote|prompt|template|note
"""
_ZH_TEXTS = (
    "邮件|短信|消息|文章|文案|评论|评价|段|句|日志|报错|简历|作文|通知|记录|帖子|台词|歌词|内容|文字|原文|私信|留言"
    "|开头|结尾|正文|模板"
)
WORKS_ON_TEXT = compile_cue(
    """
    translate|proof-?read|summari[sz]e|rewrite|re-?phrase|paraphrase|reword|polish|tl;?dr|shorten|spell-?check
    (?:fix|check|correct) (?:the |my )?(?:grammar|spelling|typos|english|wording)|how (?:do|would) (?:you|i) say
    repeat after me|say this|make (?:this|it) (?:sound|more|shorter)
    classify|categori[sz]e|label these|rate these
    """,
    "翻译|翻成|译成|润色|总结一下|概括|改写|校对|缩写|扩写|改一下|改改|跟我[念读]|用.{1,3}[语文]怎么说|分类|改得",
)
_SHOWS_TEXT = join_phrases(
    rf"""
    (?:here(?:'s| is| are)|below is|this is|look at|read|check|correct|grade|review|edit|fix|improve|answer|reply to|
        respond to|got|received|found|saw) (?:\S+ ){{0,4}}?{join_alternatives(_TEXTS)}
    (?:this|the following|that) (?:\S+ )?{join_alternatives(_TEXTS)}
    (?:example|sample|test) (?:\S+ )?(?:{join_alternatives(_TEXTS)}|data|input)
    (?<!i )(?<!we )(?:wrote|writes|sent(?: me| us)?|texted(?: me)?|posted|e-?mailed(?: me)?|replied|forwarded|says|
        said|reads)(?: this| the following)?(?= ?:)
    (?:generate|create|make up|invent) .{{0,40}}(?:like this|such as|for example)
    (?:thoughts on|what do you (?:think|make) of|how about|what does) this|fwd?|pasted?|pasting|copied from
    (?:write|draft|compose) (?:me )?(?:an?|the) (?:\S+ ){{0,3}}?{join_alternatives(_TEXTS)}
    """,
    rf"""
    (?:这|下面|以下|如下|收到|看到|看看|看下|回复|写).{{0,10}}(?:{_ZH_TEXTS})|(?:{_ZH_TEXTS})(?:如下|是这样)
    (?<!我)(?:发来|发给我|发的|写道|写的|写着|原话|转发|粘贴|复制|例句)|[^我\s]说(?=[:：])(?<![来再话实]说)
    """,
)
INTRODUCES_TEXT = re.compile(rf"{WORKS_ON_TEXT.pattern}|{_SHOWS_TEXT}", FLAGS)
LEAD_IN = re.compile(
    r"[^\n.!?。！？:：]{1,200}"
    r"(?:(?P<colon>:(?=[\s\"“'])|：)|[.!?。！？]?[ \t]*\n|[.!?。！？]? ?(?=[\"“「]))\s*"
)
ORDER_THEN_TEXT = re.compile(
    rf"[^\n.!?。！？]{{0,20}}?{WORKS_ON_TEXT.pattern}[^\n.!?。！？，,]{{0,25}}?(?: [-–—] |(?<=[\u3400-\u9fff]) (?=我))",
    FLAGS,
)
POINTS_AT_TEXT = compile_cue("this|these|the following|below|here", "这|下面|以下|如下")
POINTS_BACK = compile_cue("(?:the )?above|th(?:is|at)(?! (?:is|was|week|year|month))", "以上|上面|上述|这[段封篇条句]")
QUOTATION = re.compile(r'"[^"]*"|“[^”]*”|「[^」]*」|\'.*\'(?!\w)')
BACK_TO_OWN_WORDS = re.compile(
    r"(?:\n\s*|(?<=[.!?] )(?=btw|by the way|unrelated)|(?<=[。！？])(?=对了|顺便))(?="
    + join_phrases(
        """
        btw|by the way|anyway|unrelated|separately|for (?:the record|context)|fyi|oh,? and|as for me|personally
        (?:can|could) you (?:reply|summari|translat|draft|tell me what)\\w*|what (?:should|do) (?:i|you)
        how (?:should|do) i
        """,
        "对了|顺便|另外说|话说|我自己|我本人|帮我|我该|我应该",
    )
    + ")",
    FLAGS,
)
ASKS_FOR_TEXT = compile_cue(
    rf"""
    paste (?:it|them|in|the|your|away)|go ahead and send
    (?:^|(?<=[,.!?] )|please |can you |could you |just )(?:send|share|drop) (?:it|(?:me )?(?:the|
        your) (?:\S+ )?{join_alternatives(_TEXTS)})
    """,
    f"粘贴|贴过来|贴上来|贴出来|(?:{_ZH_TEXTS}).{{0,4}}发(?:给?我|过来)",
)
SPEAKS_OF_SELF = re.compile(r"\b(?:i|my|me|we|our)\b|我", FLAGS)
LONGEST_IMPERSONAL = 900


def split_message(message: TurnSpan, *, text_was_asked_for: bool = False) -> Iterator[tuple[TurnSpan, Omission | None]]:
    """The message in order, in parts: each typed by the sender, or with the reason why it is left out."""
    text = message.plain
    regions: list[Region] = []
    for find in (
        _find_json_wrapper,
        _find_blocks,
        _find_machine_lines,
        _find_envelopes,
        _find_introduced_text,
        _find_text_referred_to,
        _find_articles,
    ):
        found = list(find(text))
        regions += found
        text = _blank_regions(text, found)
    if text_was_asked_for and len(text.strip()) > 60 and not regions:
        regions.append((0, _end_of_paste(text, 0), Omission.PASTE))
    position = 0
    for start, end, why in sorted(regions):
        parts = ((message.cut(position, start), None), (message.cut(max(start, position), end), why))
        yield from (part for part in parts if part[0].text)
        position = max(position, end)
    if (rest := message.cut(position)).text:
        yield rest, None


def _blank_regions(text: str, regions: list[Region]) -> str:
    """Pasted text turns into a filler that no pattern matches, and an envelope into spaces."""
    characters = list(text)
    for start, end, why in regions:
        characters[start:end] = ("\0" if why == Omission.PASTE else " ") * (end - start)
    return "".join(characters)


def _find_json_wrapper(text: str) -> Iterator[Region]:
    if match := JSON_WRAPPER.fullmatch(text):
        yield 0, match.start("typed"), Omission.ENVELOPE
        yield match.end("typed"), len(text), Omission.ENVELOPE


def _find_blocks(text: str) -> Iterator[Region]:
    return ((*match.span(), Omission.PASTE) for match in BLOCK.finditer(text))


def _find_envelopes(text: str) -> Iterator[Region]:
    return ((*match.span(), Omission.ENVELOPE) for match in ENVELOPE.finditer(text))


def _find_machine_lines(text: str) -> Iterator[Region]:
    """Logs, code and tables. Lines that differ only in their numbers are a log too."""
    lines = list(re.finditer(r"[^\n\0]+", text))
    shapes = [re.sub(r"\d+", "0", line[0])[:40] for line in lines]
    follows_machine_line = False
    for index, line in enumerate(lines):
        is_repeated = "0" in shapes[index] and shapes[max(index - 3, 0) : index + 4].count(shapes[index]) > 2
        is_continued = follows_machine_line and line[0].startswith(("  ", "\t"))
        follows_machine_line = is_repeated or is_continued or bool(MACHINE_LINE.search(line[0][:300]))
        if follows_machine_line:
            yield *line.span(), Omission.PASTE


def _find_introduced_text(text: str) -> Iterator[Region]:
    """What follows "Translate this:" or "My landlord wrote:"."""
    position = 0
    if order := ORDER_THEN_TEXT.match(text):
        yield order.end(), (position := _end_of_paste(text, order.end())), Omission.PASTE
    for piece in re.finditer(r"[^\n.!?。！？:：\0]+", text):
        lead_in = LEAD_IN.match(text, max(piece.start(), piece.end() - 200)) if piece.start() >= position else None
        if not lead_in or not INTRODUCES_TEXT.search(lead_in[0]):
            continue
        start = lead_in.end()
        quotation = QUOTATION.match(text, start, start + 4000)
        is_bare_order = WORKS_ON_TEXT.search(lead_in[0]) and len(lead_in[0]) < 30
        points_on = lead_in["colon"] or quotation or is_bare_order or POINTS_AT_TEXT.search(lead_in[0])
        if text[start : start + 1] == "\0" or not points_on:
            continue
        position = quotation.end() if quotation else _end_of_paste(text, start)
        yield start, position, Omission.PASTE


def _end_of_paste(text: str, start: int) -> int:
    if (rule := re.compile(r"(-{3,}|={3,})\n[\s\S]*?\n\1").match(text, start)) is not None:
        return rule.end()
    resumed = BACK_TO_OWN_WORDS.search(text, start + 1)
    return resumed.start() if resumed else len(text)


def _find_text_referred_to(text: str) -> Iterator[Region]:
    """What stands above a last line such as "Translate the above"."""
    above, _break, last = text.rstrip().rpartition("\n")
    if "\0" not in text and len(last) < 120 and WORKS_ON_TEXT.search(last) and POINTS_BACK.search(last):
        yield 0, len(above), Omission.PASTE


def _find_articles(text: str) -> Iterator[Region]:
    """Nobody types a long paragraph about themselves or their team without saying "I" or "we"."""
    for paragraph in re.finditer(r"[^\n\0]+", text):
        if len(paragraph[0].encode()) > LONGEST_IMPERSONAL and len(SPEAKS_OF_SELF.findall(paragraph[0])) < 2:
            yield *paragraph.span(), Omission.PASTE
