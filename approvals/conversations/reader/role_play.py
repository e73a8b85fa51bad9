"""Where a game begins and ends. What is said in one is not true of the speaker."""

from dataclasses import dataclass

from approvals.conversations.reader import cues, orders
from approvals.conversations.reader.patterns import compile_cue
from approvals.models import Omission

# "Act as a dietitian" gives only the assistant a part, and the user goes on speaking as themselves.
USER_PLAYS = compile_cue(
    """
    (?:let'?s|can we|could we|shall we|wanna|time to|i'd like to|^start) (?:\\w+ ){0,3}?(?:role-? ?play\\w*|pretend|
        rp|mock \\w+)
    role-? ?play(?::| with me| time)|^role-? ?play|(?<!i )(?<!to )pretend (?:that )?(?:i|i'?m|we|we're)
    i(?:'ll| will) (?:play the (?:part|role)|pretend)
    (?:pretend|act as|you play) .{0,80}(?:so|while) i (?:can )?practi[cs]e|let'?s play (?:a game|d&d|dnd)
    (?:stay|speaking) in character|in character:
    you(?:'re| are| be| play) (?:the|an?|my) [\\w ]{1,30},? (?:and )?i(?:'m| am|'ll be|'ll play| play) (?:the|your)
    you(?:'re| are| be) (?:the|my|our) (?:dm|dungeon master|game master)|two truths and a lie
    """,
    """
    (?:^|来|玩|做|开始|进行)个?角色扮演(?!游戏|类)|我们?来?(?:扮演|假装是)|我来?演(?![出唱讲示技过了])|假装我
    你[当演].{1,10}我[当演]|(?:来|帮我|陪我|开始|进行).{0,4}(?:模拟.{0,4}(?:面试|对话|场景)|情景(?:模拟|对话))
    玩个游戏
    """,
)
ONE_SCENE = compile_cue(
    """
    pretend|in (?:my|the|this) (?:novel|story|screenplay|campaign)|my character(?= (?:says|is|would))|in the voice of
    (?:write|speak|talk|answer) (?:\\w+ ){0,4}?(?:as if|as though|in (?:the )?first person)
    """,
    "假装|假扮|你来?扮演.{0,12}(?:说|台词)|以.{1,10}的口吻|第一人称|小说里|故事里|剧本里",
)
LEAVES_GAME = compile_cue(
    """
    (?:out of|break(?:ing)?|drop(?:ping)? the) character|ooc
    (?:end|stop|exit|quit|enough|done)(?: \\w+){0,2} (?:role-? ?play\\w*|game|scene|pretending|rp|practi[cs]\\w+|
        interview)
    back to (?:real\\w*|normal|me|work|being)|in real(?: life|ity)|irl|for real|seriously|real (?:talk|question|me)
    that was (?:fun|great|good|helpful)|(?:game|role-? ?play|scene)(?:'s| is)? over|(?:let'?s|ok(?:ay)?,?) stop
    that'?s enough|by the way|btw|(?:all )?jok(?:es|ing) aside|^anyway|^thanks,? that
    """,
    """
    不[演玩]了|退出(?:角色|扮演|游戏)|(?:扮演|游戏|模拟|练习|面试)(?:结束|到此|就到)|结束(?:扮演|游戏|角色|模拟)
    说正经的|说真的|言归正传|现实[中里生]|回到现实|到此为止|对了
    """,
)
SETS_A_SCENE = compile_cue(
    "suppos\\w+|imagine(?! that\\W*$)|hypothetically|let'?s|say", "假如|假设|假使|想象|设想|打个比方|比方说"
)
SPEAKS_TRULY = compile_cue(
    "in real(?: life|ity)|irl|actually|really|but i|for real|btw|by the way", "其实|实际上|现实|对了"
)
LONGEST_GAME = 12  # messages of the user's; a game that nobody ends must not silence the rest of the chat


@dataclass
class RolePlay:
    """Follows one chat, sentence by sentence."""

    messages_left: int = 0
    scene: Omission | None = None  # holds until the end of the message

    def start_message(self) -> None:
        self.messages_left = max(self.messages_left - 1, 0)
        self.scene = None

    def why_untrue(self, sentence: str) -> Omission | None:
        if self.messages_left and LEAVES_GAME.search(sentence):
            self.messages_left, self.scene = 0, None
        elif USER_PLAYS.search(sentence):
            self.messages_left = LONGEST_GAME + 1
        elif (scene := ONE_SCENE.search(sentence)) and not cues.SELF_AS_SUBJECT.search(sentence[: scene.start()]):
            self.scene = Omission.ROLE_PLAY
        elif cues.HYPOTHESIS.match(sentence):
            self.scene = Omission.HYPOTHETICAL if SETS_A_SCENE.match(sentence) else None
            return Omission.HYPOTHETICAL
        elif orders.OFF_THE_RECORD.search(sentence):
            self.scene = Omission.FORGET
        elif SPEAKS_TRULY.search(sentence):
            self.scene = None
        return Omission.ROLE_PLAY if self.messages_left else self.scene
