import random

import pytest

from memory.wording.echoes import mask_for_texts
from memory.wording.secrets import MASK, mask_secrets
from tests.cast import WEB, evidence


@pytest.mark.parametrize(
    ("sentence", "number"),
    [
        ("Pay the hotel with {}.", "4111 1111 1111 1111"),
        ("Pay the hotel with {}, please", "4111-1111-1111-1111"),
        ("use {} 12/27 for the ads account", "5105 1051 0510 5100"),
        ("Since 2024 {} pays for it.", "4012 8888 8888 1881"),
        ("Marketing has an Amex ({}).", "3782 822463 10005"),
        ("pan={}&amount=5", "6011000990139424"),
        ("报销打到{}这张卡上", "6200000000000005"),
        ("报销打到{}", "６２００　００００　００００　０００５"),
        ("Pasted from a page: {}", "4111\xa01111\xa01111\xa01111"),
        ("My card number is {}, I think.", "4111 1111 1111 1112"),
        ("工资卡号是{}。", "6222 0212 3456 7890 123"),
        ("CVV: {}", "737"),
        ("Lena, {}, starts on Monday.", "219-09-9999"),
        ("her SSN is {}", "219099999"),
        ("The social security number of the new driver is {}.", "219 09 9999"),
        ('{{"passport_number": "{}"}}', "C01X00T47"),
        ("Passport no. {} expires in May.", "533380006"),
        ("His driver's licence is {}", "D1234567"),
        ("NI number {}", "QQ123456C"),
        ("Payroll has him under {} now.", "AB 12 34 56 C"),
        ("Aadhaar: {}", "2341 2341 2346"),
        ("张伟（{}）下周入职", "11010519491231002X"),
        ("我的身份证号码是{}。", "110105199001011234"),
        ("护照号：{}", "E12345678"),
        ("HKID {}", "A123456(7)"),
        ("O cliente {} pediu a nota.", "390.533.447-05"),
        ("Marta, {}, firma hoy.", "54362315K"),
    ],
)
def test_a_card_or_identity_number_is_masked_whole(sentence, number):
    assert mask_secrets(sentence.format(number)) == sentence.format(MASK)


@pytest.mark.parametrize(
    "text",
    [
        "The company card ends in 4444.",
        "Card numbers are shown as **** **** **** 4242.",
        "The card limit is 1500000 yen.",
        "Order number 4111111111111111 was sent twice.",
        "订单号4111111111111111已经退款。",
        "Part 219-09-9999 fits both pumps.",
        "See https://tracker.example/items/4111111111111111 for the trace.",
        "The ratio came out as 0.4111111111111111.",
        "The id is 41111111-1111-1111-1111-411111111111.",
        "It was logged at 1735689600000 and at 1735689600000000000.",
        "Suppliers are paid to DE89 3704 0044 0532 0130 00.",
        "The seasons were 2021 2022 2023 2024.",
        "Call +49 1511 2345 6789 or 415-555-0132 or 13812345678.",
        "The SSN field takes 000-00-0000 or XXX-XX-XXXX.",
        "Her passport is valid until 2031-04-30, and the ID card 2026-2031.",
        "Passport scans are deleted after 180 days.",
        "We sign people in with passport 0.7.0.",
        "身份证号码是18位。",
        "ISBN 978-3-16-148410-0 and EAN 4006381333931 are on the label.",
    ],
)
def test_other_numbers_are_left_alone(text):
    assert mask_secrets(text) == text


def test_masking_twice_changes_nothing():
    chance, parts = random.Random(1), ["4111", "1111", " ", "-", "card ", "SSN ", "219", "09", "9999", "身份证", "X"]
    for _case in range(500):
        masked = mask_secrets("".join(chance.choices(parts, k=16)))
        assert mask_secrets(masked) == masked


@pytest.mark.parametrize(
    ("setting", "text"),
    [
        ("postgres://postgres:postgres@localhost/orders", "Orders are kept in postgres, so log in to postgresql."),
        ("mysql://billing:billing@db/billing", "The billing service owns its tables."),
        ("DB_PASSWORD=staging", "Releases go to staging first."),
        ("The default password is minioadmin.", "The minioadmin account is disabled in production."),
    ],
)
def test_a_password_that_is_also_a_name_is_not_sought_in_other_texts(setting, text):
    mask = mask_for_texts([setting, text])
    assert (MASK in mask(setting), mask(text)) == (True, text)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("The wifi password is swordfish.", "Guests get on with swordfish."),
        ("DB_PASSWORD=marmalade", "Log in to the database with marmalade."),
        ("postgres://app:Tr0ub4dor@db/app", "Use Tr0ub4dor for the database."),
        ("Passport number: X4417209", "Book his flights under X4417209."),
    ],
)
def test_any_other_secret_is_sought_in_other_texts(source, text):
    assert MASK in mask_for_texts([source, text])(text)


def test_a_default_password_in_the_quote_is_masked_and_the_candidate_goes_on(team):
    text = "The orders service keeps its data in postgres."
    cited = [evidence(f"{text} Locally it is postgres://postgres:postgres@localhost/orders")]
    claim = team.reviewer.claim(team.admit(WEB, text, evidence=cited))
    assert claim["text"] == text
    assert claim["evidence"][0]["quote"].endswith(f"postgres://postgres:{MASK}@localhost/orders")


def test_a_number_in_metadata_is_masked(team):
    fields = {"metadata": {"ssn": 219099999, "paid_with": 4111111111111111, "seats": 12}}
    claim = team.reviewer.claim(team.admit(WEB, "Lena runs the night shift.", **fields))
    assert claim["metadata"] == {"ssn": MASK, "paid_with": MASK, "seats": 12}
