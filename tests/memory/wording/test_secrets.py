import pytest
from hypothesis import given
from hypothesis import strategies as st

from memory.wording.secrets import MASK, find_secrets, mask_secrets
from tests.memory.wording.seeded import seeded


def noise(length, alphabet="q7Rm2XvB9kLp4TzW"):
    return (alphabet * length)[:length]


HEX = "3fa9c01be47d5862"
TOKENS = [
    "hc" + "_" + noise(20) + "-_" + noise(21),
    "AKIA" + noise(16).upper(),
    "ghp" + "_" + noise(36),
    "github" + "_pat_" + noise(22) + "_" + noise(59),
    "glpat" + "-" + noise(20),
    "sk" + "-" + noise(48),
    "sk" + "-" + noise(32, HEX),
    "sk" + "-proj-" + noise(40) + "_" + noise(60),
    "sk" + "-ant-api03-" + noise(93) + "AA",
    "sk" + "-or-v1-" + noise(64, HEX),
    "AIza" + noise(35),
    "hf" + "_" + noise(34),
    "gsk" + "_" + noise(52),
    "xoxb" + "-1234567890-1234567890-" + noise(24),
    "sk" + "_live_" + noise(99),
    "whsec" + "_" + noise(43) + "=",
    "SG" + "." + noise(22) + "." + noise(43),
    "npm" + "_" + noise(36),
    "LTAI" + noise(20),
    "123456789" + ":" + noise(35),
    "eyJ" + noise(30) + ".eyJ" + noise(50) + "." + noise(43),
    "https://hooks.slack.com/services/" + "T0123ABCD/B0123ABCD/" + noise(24),
]
HEADER, FOOTER = (f"-----{edge} RSA " + "PRIVATE KEY-----" for edge in ("BEGIN", "END"))


@pytest.mark.parametrize("token", TOKENS)
@pytest.mark.parametrize("frame", ["{}", "Deploy with {}.", "部署用{}就行", '{{"value": "{}"}}'])
def test_a_token_is_masked_whole_and_nothing_else(token, frame):
    assert mask_secrets(frame.format(token)) == frame.format(MASK)


@pytest.mark.parametrize(
    ("frame", "secret"),
    [
        ("The password is {}.", "hunter2"),
        ("the password is {}", "swordfish"),
        ("The wifi password is {} and it works upstairs", "swordfish"),
        ("My passphrase is {}.", "correct horse battery staple"),
        ('The password is "{}"', "open sesame"),
        ("The password for the staging database is {}, use it", "Tr0ub4dor&3"),
        ("I changed the password to {}", "Winter2026!"),
        ("Log in as admin with password {}", "Adm1n@2026"),
        ("The password is: {}", "p@ss.word9"),
        ("The password is {}", "$ecr3tPass"),
        ("The password is {}", "password123"),
        ("{} is the wifi password.", "hunter2"),
        ("Her PIN is {}.", "4821"),
        ("**Password:** {}", "Zx81-kettle"),
        ("password:\n  {}", "Zx81kettle"),
        ("DB_PASSWORD={}", "swordfish"),
        ("export PGPASSWORD='{}' && psql", "s3cr3t pass"),
        ('{{"password": "{}", "user": "ana"}}', "letmein"),
        ('{{\\"password\\": \\"{}\\"}}', "letmein9"),
        ("Server=db;User Id=sa;Password={};Encrypt=true", "Kx9!plum"),
        ("postgres://app:{}@db.internal:5432/app", "plum"),
        ("postgres://app:{}@db.internal/app", "p@ss#9"),
        ("redis://:{}@cache:6379/0", "a1b2c3"),
        ("app:{}@tcp(db:3306)/shop", "plum99"),
        ("mysql -u root -p{} shop", "Plum99x"),
        ("curl -u ana:{} https://example.com", "plum99"),
        ("The login is admin / {}", "Plum99x!"),
        ("Authorization: Bearer {}", noise(30)),
        ("Authorization: Basic {}", "YW5hOnBsdW0="),
        ("aws_secret_access_key = {}", noise(18) + "/" + noise(21)),
        ("AccountName=a;AccountKey={};EndpointSuffix=core", noise(86) + "=="),
        ("SECRET_KEY = '{}'", "django-insecure-" + noise(30)),
        ("JWT_SECRET={}", "supersecretvalue"),
        ("The API key is {}.", noise(32, HEX)),
        ("api_key: {}", "123e4567-e89b-12d3-a456-426614174000"),
        ("https://example.com/hook?access_token={}&page=2", noise(24)),
        ("token={}", noise(900)),
        ("数据库密码是{}，别外传", "Abc@1234"),
        ("密码：{}", "88886666"),
        ("密码为 {}。", "swordfish"),
        ("密码改成了{}", "qwe123"),
        ("账号 admin 密码 {}", "admin888"),
        ("密码是“{}”", "芝麻开门"),
        ("密码是{}", "ａｂｃ１２３"),
        ("接口密钥是{}", noise(24)),
        ("key:\n{}\nthanks", f"{HEADER}\n{noise(64)}\n{noise(64)}\nAb==\n{FOOTER}"),
        ('"{}"', f"{HEADER}\\n{noise(64)}\\n{FOOTER}"),
        ("{} and the rest was cut off", f"{HEADER}\n{noise(64)}\n{noise(64)}"),
    ],
)
def test_a_credential_is_known_by_its_surroundings(frame, secret):
    assert mask_secrets(frame.format(secret)) == frame.format(MASK)


@pytest.mark.parametrize(
    "text",
    [
        "Passwords are kept in the team vault.",
        "The password is rotated monthly.",
        "The password is wrong.",
        "The password is case-sensitive.",
        "The password is in 1Password.",
        "The password is 12 characters long.",
        "The password is bcrypt-hashed.",
        "The password is SHA-256 hashed with a salt.",
        "Never send the password to anyone.",
        "Never send a password to user@example.com",
        "Password: required",
        "Password: minimum eight characters long.",
        "The password reset link is valid for 24h.",
        "The reset password v2-flow is live.",
        "password = models.CharField(max_length=128)",
        "docker run --name mysql -p3306:3306",
        "password: str",
        "password = request.POST['password']",
        "password = get_password()",
        "connect(user=user, password=password)",
        'password = os.environ["DB_PASSWORD"]',
        "DB_PASSWORD=${DB_PASSWORD}",
        "password: $DB_PASSWORD",
        "password: {{ vault_db_password }}",
        "password=<your password>",
        "password: ********",
        "The password is DB_PASSWORD in the environment.",
        "API_KEY=your-api-key-here",
        "OPENAI_API_KEY=sk-" + "x" * 24,
        "Authorization: Bearer $TOKEN",
        "Authorization: Bearer <token>",
        "Use Bearer authentication everywhere.",
        "postgres://user:password@localhost/db",
        "postgres://app:${PASSWORD}@db/app",
        "https://example.com:8443/users/@ana",
        "git@example.com:acme/web.git",
        "max_tokens=4096",
        "The token is valid for 3600 seconds.",
        "The design token is color-blue-500.",
        "The secret is prod-db-credentials-v2 in the cluster.",
        "cache_key = user_profile_20260101",
        "PWD=/home/ana/web",
        "Fixed in " + noise(40, HEX),
        "Request 123e4567-e89b-12d3-a456-426614174000 failed.",
        "Use the task-" + noise(24) + " branch.",
        f"Key files start with {HEADER} and stay out of git.",
        "密码保存在团队保险库里。",
        "密码是每月轮换的。",
        "密码为8位以上。",
        "密码是 bcrypt 加密的。",
        "密码是1Password里那个。",
        "令牌是JWT格式。",
        "",
    ],
)
def test_talk_about_credentials_passes(text):
    assert find_secrets(text) == []


def test_spans_are_sorted_and_merged():
    token = TOKENS[2]
    assert find_secrets(f"pwd=abc123 token={token}") == [(4, 10), (17, 17 + len(token))]


@seeded
@given(st.sampled_from(TOKENS), st.integers(1, 19), st.sampled_from("\u200b\u200d\u2060\xad\ufeff\u202e\ufe0f"))
def test_an_invisible_character_hides_no_token(token, at, invisible):
    assert mask_secrets(f"use {token[:at]}{invisible}{token[at:]} here") == f"use {MASK} here"


PIECES = [
    "password",
    " is ",
    "=",
    ": ",
    "token",
    "密码是",
    "hunter2",
    " ",
    '"',
    "@",
    "a://b:",
    "\n",
    "\u200b",
    ";",
    MASK,
]


@seeded
@given(st.lists(st.sampled_from(PIECES) | st.sampled_from(TOKENS) | st.text(max_size=3), max_size=12).map("".join))
def test_masked_text_has_no_secret_left(text):
    assert find_secrets(mask_secrets(text)) == []
