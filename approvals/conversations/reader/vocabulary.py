"""The words that give a sentence a subject matter, as against those that any small talk is made of."""

import re
from functools import lru_cache

import rjieba

from approvals.conversations.reader.patterns import compile_cue
from memory.wording.words import FUNCTION_WORDS, HAN, make_word_set, stem_words

_BLAND_ENGLISH = """
    able absolutely accomplish accomplishment achieve actually adventure again ago ah ahead almost alone along already
    alright alrighty although amaze another anymore anyone anything anytime anyway appreciate around ask aw away awe
    awesome back bad basically beautiful beauty become believe best better between big bit blast bless boost
    breathtaking bring brought btw bye call calm calming came cant care catch certainly challenge chance change chat
    check cheer cherish come comfort comforting completely confident congrats congratulations connect continue
    conversation cool couldnt count course crazy crucial cute day deal dear dedication definitely determination
    determined didnt difference different doesnt doing done dont down dream during easy effort else empower encourage
    end energy enjoy enough especially essential even ever everybody everyone everything exactly excite expect
    experience explore express extra fab fantastic far fascinate favorite favourite feel felt few figure finally find
    fine first focus forever forward found fulfil fulfill fulfillment full fun fyi gave get give glad go goal goes
    going gone gonna good gorgeous got gotta gotten grateful great grow growth guess guy ha haha happen happiness
    happy hard hate hear heard heart hello help helpful hey heya hi hiya hm hmm honestly honored honoured hope however
    huge humbled idea idk ill im imagine impact important impressive incredible indeed inspiration inspire instead
    interest isnt ive journey joy joyful keep kept key kind kinda kindness kk knew know last lately later learn least
    less lesson let lgtm life lift like little lol long look lot love lovely luck lucky made magic magical make many
    matter maybe mean meaningful meant meh memory mention mind mine moment more most mostly motivate motivation much
    myself nah need new next nice nope nothing np obstacle off often oh ohh ok okay okey omg once one ones ooh oops
    optimistic other otherwise ourselves own part passion passionate past peace peaceful people perfect perhaps person
    perspective photo pic picture place plan pleas pls plus point positive possible power powerful precious prefer
    pretty probably process progress proud psyched pumped purpose push put quite rather ready real realize really
    recently recharge reflect refresh relax remember remind reward right rollercoaster rough sad said same saw say see
    seem seen sense setback share show simple since small someone something sometimes soon soothe sorry sort sound
    special spirit start stay step still stoked stop strength stress strong struggle stuff stun success such sup super
    support supportive sure sweet take taken talk tell thank thankful thanks thing think though thought thrill through
    thx time today together told too took total totally tough tried true truly try ty tysm ugh uh um understand
    unforgettable unique unreal use usually value vibe vital wait wanna want wasnt way welcome well welp went whatever
    whenever whether whoa whole wish within without woah wonder wonderful wont word world worry worth wow wrong ya yay
    yea yeah yep yes yet yikes yo yours yourself yup
"""
_BLAND_CHINESE = """
    看着 在吗 好嘞 好滴 没错 离谱 多多 请问 可以了 就行 就好 不说 一下 一些 一个 一点 一直 一般 一样 一起 一定 不会
    不是 不用 不要 不能 不错 不过 不好意思 东西 为什么 之前 之后 也许 了解 事情 什么 今天 以为 以前 以后 但是 你好
    您好 其实 其他 再见 出来 刚刚 刚才 别的 加油 厉害 只是 可以 可能 可是 各种 告诉 哈哈 哈哈哈 哪个 哪里 喜欢 因为
    太好了 好像 好吧 好好 好的 如果 对了 就是 已经 希望 帮忙 帮我 应该 开心 当然 怎么 怎么样 总是 想想 意思 感觉
    感谢 所以 抱歉 挺好 收到 时候 明白 是不是 最近 有些 有点 有没有 有用 每次 比较 没事 没有 没关系 没问题 然后 特别
    现在 的话 看看 真是 真的 知道 确实 简直 继续 而且 自己 觉得 记住 记得 试试 谢谢 辛苦 还是 还有 这么 这些 这样
    那么 那些 那样 问题 需要 非常 顺便 高兴 麻烦 另外 不行 回头 晚安 早上好 晚上好 拜拜 原来 道理 主意 建议 多谢
    太棒了 不了 算了 行吧 嗯嗯 等等 一会儿 好 行 对 有 没 不 说 想 看 去 来 做 用 给 让 能 太 挺 真 还 再 又
    先 嗯 哦 哈 啦 呀 嘛 吗 哎 唉 请 帮 别 事 点 些 得 地 多 棒 到 人
"""
BLAND = frozenset(stem_words(" ".join([_BLAND_ENGLISH, *FUNCTION_WORDS]))) | make_word_set(_BLAND_CHINESE)
# Pronouns, particles, conjunctions, prepositions, adverbs, exclamations and punctuation, as jieba tags them.
FUNCTION_TAGS = ("r", "u", "y", "c", "p", "d", "e", "o", "x")
TOKEN = re.compile(rf"[{HAN}]+|[^\W_{HAN}]+(?:'[a-z]+)?")

_WOMEN = "mum|mom|mother|wife|daughter|sister|girlfriend|fianc[eé]e|aunt|niece|grand(?:ma|mother|daughter)|nan|gran"
_MEN = "dad|father|husband|son|brother|boyfriend|fianc[eé]|uncle|nephew|grand(?:pa|father|dad|son)|hubby"
_OTHERS = """
    partner|spouse|kids?|child(?:ren)?|baby|toddler|teen(?:ager)?|twins|parents?|cousin|friends?|boss|manager|ex
    colleague|co-?worker|neighbou?r|(?:room|flat|house|team)mate|landlord|doctor|gp|dentist|therapist|teacher|tutor
    client|customer|student|patient|assistant|accountant|lawyer|coach|lead|eldest|oldest|youngest|\\S+[ -]year[ -]old
    dogs?|cats?|pupp(?:y|ies)|pup|kittens?|pets?|horse|rabbit|parrot|hamster|turtles?|snakes?
"""
WOMAN = compile_cue(
    rf"(?:{_WOMEN})(?:-in-law)?",
    "妈|母亲|老婆|妻子|太太|媳妇|女儿|闺女|姐|妹|女朋友|女友|奶奶|外婆|姥姥|婆婆|岳母|阿姨",
)
MAN = compile_cue(
    rf"(?:{_MEN})(?:-in-law)?", "爸|父亲|老公|丈夫|先生|儿子|哥|弟|男朋友|男友|爷爷|外公|姥爷|公公|岳父|叔叔"
)
ANYONE = compile_cue(
    _OTHERS,
    "孩子|宝宝|娃|爱人|对象|父母|朋友|老板|领导|经理|同事|室友|邻居|房东|医生|老师|客户|学生|老大|老二|猫|狗|宠物",
)
# A capital letter that no sentence's start explains.
PROPER_NOUN = re.compile(r"(?<=[a-z,] )(?!I\b)[A-Z][a-zà-ÿ]+")
PERSONS_NAME = re.compile(
    r"(?<=[a-z,.] )(?<!\b(?:in|at|on|of) )(?<!\b(?:the|for) )(?<!\bfrom )(?<!\bto )[A-Z][a-zà-ÿ]+(?<!day)\b"
    r"|^[A-Z][a-zà-ÿ]+(?='s | (?:is|has|was|and I|threw|\w+s|\w+ed)\b)"
    r"|[小老阿][王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹]"
)


@lru_cache(maxsize=256)
def extract_terms(text: str) -> frozenset[str]:
    """The stems of the words that say what a text is about."""
    found: set[str] = set()
    for token in TOKEN.findall(text):
        if re.match(f"[{HAN}]", token):
            found.update(word for word, tag in rjieba.tag(token) if not _is_function_word(word, tag))
        elif not token.lower().endswith("n't") and (len(word := token.partition("'")[0]) > 1 or word.isdigit()):
            found.update(stem_words(word))
    return frozenset(found - BLAND)


def _is_function_word(word: str, tag: str) -> bool:
    """The dictionary tags a word that it does not know as it tags punctuation, and some long nouns as adverbs."""
    return tag.startswith(FUNCTION_TAGS) and len(word) <= (1 if tag == "x" else 2)


def names_someone(text: str) -> bool:
    if WOMAN.search(text) or MAN.search(text) or ANYONE.search(text):
        return True
    return any(map(extract_terms, PERSONS_NAME.findall(text))) or any(tag == "nr" for _word, tag in tag_words(text))


def tag_words(text: str) -> list[tuple[str, str]]:
    """Each Chinese word with its part of speech."""
    return [pair for run in re.findall(f"[{HAN}]+", text) for pair in rjieba.tag(run)]
