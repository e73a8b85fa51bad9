"""The phrases by which a sentence shows what it is doing: asking, requesting, reacting or telling."""

import re

from approvals.conversations.reader.patterns import FLAGS, compile_cue, join_alternatives, join_phrases

_FILLERS = join_phrases(
    """
    (?:thanks|thank you|hey|hi|hello|wow|aw+|congrats|bye),? (?-i:[A-Z][a-z]+)(?= ?[,!.-])|aw+(?=[,!])
    oh+|ah+|u+[mh]+|hm+|well|so|ok(?:ay)?|alright|anyways?|also|and|plus|btw|by the way|fyi|lol|ha(?:ha)+|wow|ugh|omg
    (?:hey|hi|hello)(?: there)?|good (?:morning|afternoon|evening)
    (?:thanks|thank you|thx)(?: a lot| so much)?(?= ?[,!.:-])
    (?:great|cool|nice|perfect|awesome|right|got it|listen|look|honestly|heads[ -]up|one more thing)(?= ?[,!.:-])
    just so you know|for (?:the record|context|what it's worth|future reference)|before i forget|quick question|p\\.?s
    just curious|out of curiosity|(?:important|note|reminder|(?:quick )?background|context)(?=:)
    """,
    """
    [哦噢嗯啊哎唉诶额呃哈嘿]+[呀哟]?|对了|另外|还有(?=[，,：: ]|就是)|顺便(?:说一下|说一句|提一下|说下)?|话说
    那个(?=[，, ])|你好|您好
    (?:好的|好嘞|好|行|谢谢你?|多谢|收到|明白了?|跟你说一?下|是这样的?|补充一[下点句])(?=[，,！!：: ])
    """,
)
OPENING = re.compile(rf"(?:[^\w\u0080-\uffff\"'`$#@(\[<+~/.-]|[，、：！…—]|\.{{2,}}|- |{_FILLERS})*", FLAGS)
ADDRESSED = re.compile(r"^[A-Z][a-z]+(?=[,!]| -)|(?<=, )[A-Z][a-z]+(?= ?[,.!?-]|$)|(?<=, )(?:man|mate|dude|buddy)\b")

SELF = compile_cue("i|i'?m|i'?ve|i'd|i'll|my|mine|me|myself|we|we're|we've|our|ours|us|as an?", "我|咱|俺|本人|家里")
SELF_AS_SUBJECT = compile_cue(
    "i(?:'\\w+)?|im|ive|my|we(?:'\\w+)?|our(?! (?:lives|mood|souls?|hearts?|minds?))",
    "(?<![帮给替教诉让])(?:我|咱|俺)|本人",
)
# People leave out "I" when they type fast.
NO_SUBJECT = compile_cue(
    """
    (?:just|recently|finally|currently|still|never|been|really) \\w+|allergic|intolerant|born|based|living|married
    retired
    (?:prefer|love|hate|like|live|work|moved|started|got|bought|adopted|went|took|had|quit|turned|joined|signed|made)
    (?:can'?t|cannot|don'?t) (?:eat|drink|stand|drive|have|do|like)|name's|not a|big fan|vegan|vegetarian|diabetic
    """
)

_AUXILIARY = "(?:do|does|did|is|are|was|were|can|could|would|should|shall|will|may|have|has|am)(?:n'?t)?"
QUESTION_OPENING = compile_cue(
    rf"""
    (?:what|how|where|when|why|who|which)(?:'?s|'re|'d| {_AUXILIARY}| about| else| kind| time| much| many| come| long)
    (?:what|which|who|why|where|how) (?!(?:i|we|my|an?|you|great|cool|lovely|nice|matters|helps|works)\b)\w+
    (?:what|which|how) (?:\w+ ){{1,2}}(?:should|can|do|does|would|did|will) (?:i|you|we|it)
    {_AUXILIARY} (?:you|u|i|we|there|they|he|she)|(?:is|are|does|was|should|would|will) (?:it|that|this|my|the|these)
    any (?:\w+ )?(?:ideas?|tips|thoughts|advice|suggestions|recommendations|recs|chance)
    i (?:was |am )?wonder(?:ing)?|i'm wondering
    """
)
ASKING_WORD = compile_cue(
    "",
    """
    [吗么呢][？?。！!~\\s]*$(?<![那这多要什]么)(?<![着在]呢)|请问|(?<![没管论些])什么(?!的|都|也)
    (?<![不管论])怎[么样](?!都|也)|如何|(?<![管论])哪(?!怕|儿都|里都)|(?<![没管论])多少|多久|多大
    几[点个岁号位天](?=[？?呢啊]|$)|为啥|咋|(?<![没有])啥(?!都|也|的)|有没有|是不是|能不能|可不可以|要不要|会不会
    行不行|好不好|是否|能否
    是谁|^谁(?!都|也)
    """,
)
QUESTION_MARK = re.compile(r"[?？][\W_]*$")
_TASK_VERBS = """
    find|show|give|tell|get|book|order|buy|send|write|draft|make|create|generate|add|remove|delete|cancel|change|update
    fix|check|look|search|list|explain|describe|help|suggest|recommend|compare|calculate|convert|translate|summari[sz]e
    plan|schedule|set|remind|play|open|close|run|try|go|continue|start|put|move|rewrite|review|read|pick|take|turn|print
    proof-?read|rename|refactor|implement|debug|deploy|install|merge|push|commit|say|let|keep|have|do(?! not)|come|ask
    act|track|reserve|reschedule|polish|edit|teach|walk|quiz|hold|hang|see|bring|email|text|call|answer|reply|use|be
"""
REQUEST = compile_cue(
    rf"""
    (?:(?:please|pls|plz|kindly|just|now|then|go ahead and) )*{join_alternatives(_TASK_VERBS)}
        (?! (?:is|are|was|has|of)\b|s\b|:)
    (?:please|pls|plz) \w+|let'?s|(?:can|could|would|will) (?:you|u)
    i(?: need| want|'d like| would like) (?:you|help|some help)
    (?:i )?(?:need|want|i'd like|would like|(?:i'm |am )?trying) to (?:book|order|cancel|refill|renew|reschedule|know|
        ask|check|return|find|see)
    (?:i'?m |i am )?looking for
    (?:i )?need (?:an?|some) (?:\w+ )?(?:ideas?|recipes?|gift|advice|recommendation|refund|table|taxi|ride|quote|
        hotel|flight|favou?r)
    """,
    """
    (?:请你?|麻烦你?|你|再|先|能|可以|那|顺便|快|现在)*(?:帮我|帮忙|给我|替我|告诉我|教我|推荐|介绍|解释|翻译|总结|
        提醒我|继续)
    (?:请|麻烦)(?![了假客问])|你?(?:能不能|可不可以|能否|可以)(?=别|不要|以后|每次|都|用|叫我)
    [查写找订搜算看改列讲说跑试发做来换](?:一下|下|一?[个份张首篇段]|查|看|说|讲)|把
    给.{1,10}[加改写做补换](?:一?个|一下)|我想(?:续|问|知道|了解|查|订|咨询|退)
    """,
)
STANDING = compile_cue(
    """
    always|never(?! mind)|from (?:now|here) on|going forward|in (?:the )?future|every ?time|each time|whenever
    by default|(?:as|the|my) default|next time|as a rule|henceforth|any ?more|no longer|(?:for|on|in|to) (?:all|every)
    for any|ever again|(?:every|each) (?:other )?(?:\\w+day|day|week|month|year|morning|evening|night)
    (?:before|after|with) (?:each|every)|everywhere|before (?:committing|merging|pushing|you \\w+)
    """,
    """
    以后|今后|往后|从现在[起开]|从今|每次|每当|每[天周月年晚]|一律|永远|总是|始终|默认|下次|再也|都要|都用|都得|都别
    都不要|务必|一直
    """,
)
# How the assistant is to behave: these last although no word says so.
MANNER = compile_cue(
    """
    call me(?! (?:at|back|when|later|an?|tomorrow)\\b)|address me|refer to me|i go by
    use (?:metric|imperial|celsius|fahrenheit)
    (?:keep|make) (?:your |the |all |my )?(?:answers|replies|responses|explanations|messages|summaries|e-?mails)
    (?:answer|reply|respond|speak|talk|write) (?:to me |only )?in \\w+
    be (?:more |less )?(?:brief|concise|direct|blunt|formal)|(?:stop|quit) \\w+ing|no more
    (?:short|long|brief|simpl)e?r (?:answers|replies|responses|messages)
    (?:less|more) (?:formal|casual|detail|verbose|jargon|chatty)|avoid
    ^no (?!idea|kidding|way|thanks|problem|worries|need|rush|clue|one|i\\b|it\\b)\\w+(?: \\w+)?(?=[,.!]|$| please| ever)
    keep it (?:short|brief|simple|casual|formal)|only (?:use|show|suggest|send|contact|book)
    (?:don'?t|do not) (?!worry|bother|mind|know|think|care|get me|be |see|forget|have|want|give up|hesitate|let|stop|
        quit|lose|stress|miss)\\w+
    you (?:must|should (?:always|never|only)|need to always|are not (?:to|allowed)|can(?:'?t|not) ever)
    use \\S+(?: \\S+)?,? (?:not|instead|rather)
    when(?:ever)? (?:i|you|we) (?:ask|say|write|send|give|suggest|book|review|mention|add)
    use (?:british|american|uk|us) \\w+
    use (?!th(?:is|at)|it )\\S+(?: \\S+){0,2} (?:for|in|when|until) (?!th(?:is|at)\\b|now\\b|the \\w+ (?:above|
        below))\\w+
    """,
    """
    叫我(?!们|去|来)|称呼我|喊我|[用说].{1,3}[文语](?:回答|回复|交流|跟我|和我)
    (?:回答|回复|说话).{0,6}(?:简短|简洁|短一?点|直接|详细|别|不要)
    (?<![特分区个级识性告差类])别(?![的人了急担客说闹墅])|不要(?![了紧担])|不许|不准|禁止|少[用放发]
    (?:以后|今后|每次|下次)你|你(?:以后|今后|每次|必须|下次|不能|不可以)|记得(?!我|[吗么])
    """,
)
HABIT = compile_cue(
    """
    usually|normally|generally|typically|mostly|often|regularly|daily|weekly|monthly|nightly|every|tend to|used to
    since|(?:mon|tues|wednes|thurs|fri|satur|sun|week)days|weekends|mornings|evenings|for (?:\\w+ )?(?:years|months)
    allerg\\w+
    """,
    "通常|一般|平时|平常|经常|向来|从来|从不|习惯|常年|长期|每|过敏|[多几两三四五六七八九十\\d]年了",
)
PREFERENCE = compile_cue(
    """
    prefer\\w*|(?:i|we)(?: \\w+){0,2} (?:like|love|hate|enjoy|adore|dislike|detest)|favou?rite|can'?t stand|fan of
    rather
    """,
    "喜欢|偏好|讨厌|最爱|爱[吃喝看听用]|受不了|宁[可愿]|更想|不吃|不喝",
)
DECISION = compile_cue(
    """
    decided|decision|agreed|settled on
    (?:let'?s|we'll|we will|we're|we are) (?:go(?:ing)? with|stick|use|standardi[sz]e|switch)\\w*
    """,
    "决定|定了|敲定|就用|就定|说好|商量好|统一用|改用|约定",
)
COMMITMENT = compile_cue("promised?|committed to|(?:i|we) owe", "答应|承诺|保证")
RULE = compile_cue(
    "must|should(?:n't)?|ha(?:s|ve) to|needs? to|only|required?|not allowed|policy|rule|deadline|due",
    "必须|不能|不得|只能|需要|规定|应该|截止|要求",
)

ONE_OFF = compile_cue(
    """
    (?:just|only) (?:for )?(?:this (?:once|time|one|\\w+)|today|tonight|now)|(?:today|tonight|this time) only|for now
    this time|this once|for (?:today|tonight)
    for this (?:one|trip|order|task|meal|message|reply|answer|e-?mail|run|session)|right now|at the moment|yet
    """,
    "这次|这回|这一次|本次|就今天|仅限今|暂时|临时|先别|先不|这单|今天先",
)
PASSING = compile_cue(
    """
    (?:i'?m|i am|i feel|feeling|i was|i've been) (?:\\w+ ){0,2}?(?:tired|exhausted|bored|hungry|starving|sleepy|
        annoyed|frustrated|stressed|confused|stuck|late|busy|swamped|grumpy|nervous|curious|upset|angry|furious|
        knackered|lost)
    (?:i'?m|i am) (?:on (?:the|a|my) (?:train|bus|way|phone)|in a (?:meeting|hurry|rush)|(?:getting|seeing) (?:an?|
        this|the) |heading|off to|about to|back)
    (?:i'?m|i am) getting|(?:doesn'?t|didn'?t|isn'?t|not|still not) work(?:ing)?(?! (?:on|at|in|for|\\w+s)\\b)
    (?:is|are|keeps?|still) (?:failing|crashing|broken)|brb|(?:is|was) flaky|(?:been|was|got) (?:double[ -])?charged
    this is ridiculous|i just want to|ha(?:s|ve)n'?t (?:arrived|come|shipped)|gotta (?:go|run)
    (?:it'?s|it is) (?:raining|snowing|freezing|sunny)|the weather|in (?:\\d+|a few|five|ten) min\\w*|hold on|one sec
    i (?:just )?(?:tried|ran|restarted|clicked|pushed|pasted|attached|uploaded)(?= (?:it|that|this|the|again)\\b)
    line \\d+|the (?:output|result|error) (?:is|was|says)|same error
    """,
    """
    [好太真很点](?:累|困|烦|饿|无聊|郁闷|生气|忙)|[累烦饿困气热冷]死|心情|在路上|在地铁上|在开会|马上|稍等|等我一下
    待会|一会儿?|天气|下雨了|报错了|又挂了|还是不行|跑不起来|打不开|先这样|我先(?:去|走|睡|忙)
    第\\d+行|输出是|一样的错
    """,
)
NOW = compile_cue("today|tonight|this (?:morning|afternoon|evening)", "今天|今晚|今早|刚才")
REACTION = compile_cue(
    """
    (?:that|this|it|those|they)(?:'s|'re| is| are| was| all)? (?:sounds?|looks?|seems?|must)|sounds|looks|glad|thanks
    thank you|congrat\\w+
    (?:that|this)(?:'s| is) (?:\\w+ ){0,2}?(?:great|awesome|amazing|cool|good|nice|true|wonderful|fantastic|helpful|
        interesting|beautiful)
    (?:i'?m|i am) (?:\\w+ )?(?:glad|sorry|sure|proud of you|happy for you|here|impressed|rooting)
    sorry (?:to hear|about|for)
    (?:i )?(?:\\w+ly )?(?:agree|appreciate|hope|bet|understand|know what|know how|can imagine|can'?t wait|wish you|
        get it|hear you|admire)
    (?:i'?m |i am )?(?:\\w+ )?looking forward|i(?:'d| would) love to|if you
    don'?t (?:give up|worry|hesitate|let|stop|quit)|never give up|i believe in you
    (?:i'?m|we're) (?:always )?(?:here|there) for|(?:we|i) (?:should|can|could) (?:\\w+ ){1,4}(?:sometime|together)
    i (?:love|like) (?:how|that|your|the way|the idea)|what an?|good (?:luck|to|job|idea|point)
    (?:great|nice) (?:to|job|work|idea|pic\\w*|photo)
    (?:i'?ll|i will) (?:\\w+ly )?(?:try|check|give|let you|keep|look|think|do (?:that|it|so)|see|take a look|get back|
        be sure|make sure|send you|show you)
    you|your|you're|yours|keep (?:it |up|going|at)|take (?:care|a look)|(?:talk|see|catch) (?:to )?(?:you|ya|soon)
    have (?:a|fun)|let me know|check (?:out|this|it)
    here(?:'s| is| are) (?:an?|the|some|one) (?:\\w+ )?(?:pic|photo|shot|picture|link)\\w*|long time
    no (?:worries|problem)|i(?: \\w+ly)? (?:love|like) the \\w+ you
    i'?m (?:\\w+ )?(?:lucky|grateful|thankful|blessed) (?:to have|for)|with \\w+ like you
    i've never (?:done|seen|heard|tried) anything|i'?m always up for|i'?ll reach out
    """,
    """
    谢|多谢|感谢|辛苦|太[好棒]了|听起来|看起来|说得[对好]|有道理|好主意|不错|真[棒好]|你|您
    我(?:试试|看看|想想|知道了|明白|懂了|去试|考虑)|祝|晚安|再见|拜拜
    """,
)
LISTENER = compile_cue("(?:like|with|from|to|for|of) you(?:rs?)?|your (?:support|help|words|advice|encouragement)")
PRAISE = compile_cue(
    """
    great|amazing|awesome|wonderful|beautiful|incredible|important|powerful|special|the best|so (?:much|good|cool)
    such|life(?:'s| is)|all about|key|inspir\\w+|can (?:be|really|make|help)|way to|nothing (?:like|beats)|sometimes
    has a way of|there'?s something|our (?:lives|mood|souls?|hearts?|minds?)
    (?:makes?|brings?|helps?|gives?|reminds?) (?:us|people|you)|priceless|paid off|pays off
    (?:is|are) never easy|must (?:take|be|feel)|the little things|what matters
    """,
    "真是|真的|太.{1,3}了|人生|生活就",
)
HYPOTHESIS = compile_cue(
    """
    (?:what|even) if|suppose|supposing|imagine|hypothetically|(?:let'?s|lets) (?:say|assume|imagine|suppose)
    say (?:i|my|we)|if (?:i|we|my \\w+) (?:were|was|had|won|lived|could|ever)|i wish|assum(?:e|ing)|in a perfect world
    for (?:the sake of )?argument
    if (?:someone|somebody|a person)|say,? for (?:example|instance)
    """,
    "假如|假设|假使|要是我|如果我是|如果我有|万一|打个比方|比方说|想象一下|设想|我要是.{1,15}就好了|要是.{1,15}就好了",
)
UNDECIDED = compile_cue(
    "some ?day|not sure|haven'?t decided|undecided|who knows|thinking about maybe", "还没想好|再说吧|没决定|说不定"
)
INTENTION = compile_cue("i'?ll|i will|we'll|i'?m (?:gonna|going to) (?:go|try|keep)", "我(?:这就|等下|回头|待会)")
CONDITION = compile_cue("if|unless|when|once|in case|whether", "如果|要是|若|的话")
JOKE = compile_cue(
    """
    /s|yeah,? right|as if|said no one|sarcas\\w+|(?:oh )?(?:great|sure|yeah|wonderful),? (?:because )?i just love
    \\.\\.\\. ?not
    ^(?:yeah|sure|right),? (?:because|and) i|could eat a horse|(?:is|are) killing me
    """,
    "🙄|才怪|呵呵|（狗头）|\\[狗头\\]|^对对对|我可太.{1,8}了呢",
)
# A fact that is part of a question or a request, so that it cannot be cut out of it.
EMBEDDED_FACT = compile_cue(
    """
    (?:my|our) (?:\\w+ ){1,2}(?:who(?:'s)?|that(?:'s| is| has))
    (?:my|our) (?:\\w+[ -](?:year|month|yr)s?[ -]old|\\d+ ?yo)|(?:did|have) i (?:ever )?(?:mention|tell|told)\\w*
    did you know (?:that )?(?:i|my)|as an? \\w+(?: \\w+)?(?=,)
    (?:my|our) (?:\\w+ ){0,2}(?:allerg(?:y|ies)|intolerance|diabetes|asthma|arthritis|adhd|pregnancy|wheelchair)
    (?:my|our) (?:vegan|vegetarian|diabetic|co?eliac|autistic|pregnant) \\w+|someone (?:like me|with my)
    """,
    "我家?.{0,3}[\\d一两二三四五六七八九十]+(?:岁|个月)|作为一[名个位]|我这种|像我这样",
)
_BECAUSE = join_phrases("because|since|given(?: that)?|now that|seeing as|cause|cuz|bc|as", "因为|由于|毕竟")
REASON = re.compile(rf"{_BECAUSE} ?(?=(?:i|i'?m|my|we|our)\b|我)", FLAGS)
