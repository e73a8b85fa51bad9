import pytest

from memory.wording.personal import find_personal_data, is_about_one_person, looks_like_a_name

SOMEONES_SPECIAL_DATA = [
    "Priya Nair was diagnosed with multiple sclerosis last spring.",
    "Tom is on antidepressants, so go easy on deadlines.",
    "Kwame from logistics is HIV positive.",
    "Our designer Lena is pregnant and due in March.",
    "Marta's son has leukaemia.",
    "Note that Deepak is diabetic when ordering team lunch.",
    "Hassan is Muslim and prays at noon, so no meetings then.",
    "Chloe came out as bisexual at the offsite.",
    "Rob votes Conservative.",
    "Jake was convicted of fraud in 2016.",
    "Sandra has a criminal record for shoplifting.",
    "Luis is off for three weeks after his back operation.",
    "The customer mentioned that she is going through IVF.",
    "Oksana takes lithium for her mood swings.",
    "ben has adhd so keep tickets short",
    "Mei Lin goes to church every Sunday.",
    "Greg is a recovering alcoholic; don't offer him wine.",
    "Dr. Osei is in hospital with a broken pelvis.",
    "Fatima is fasting for Ramadan this month.",
    "Nils spent two years in prison.",
    "王芳患有抑郁症，最近在吃药。",
    "李强是共产党员。",
    "同事赵敏怀孕了，下个月休产假。",
    "小刘有乙肝。",
    "陈建国因为盗窃坐过牢。",
    "马丽是穆斯林，聚餐要选清真餐厅。",
    "张伟是同性恋。",
    "该客户去年做过心脏搭桥手术。",
    "孙涛最近在看精神科。",
    "周婷对花生过敏。",
]
SOMEONES_CONTACT_DETAILS = [
    "Priya's mobile is +44 7700 900123.",
    "Call Dan on 415-555-0134 after six.",
    "Helen lives at 14 Elm Street, Leeds.",
    "Reach the customer at joanna.reyes@example.com.",
    "Marco's personal email is marco77@gmail.com.",
    "Ship the laptop to Ines Duarte, Rua das Flores 12, Porto.",
    "My number is 07700 900456.",
    "Sam Okoro, (212) 555-0187, is the emergency contact.",
    "王磊的手机号是13812345678。",
    "李娜住在朝阳区建国路88号。",
    "有事联系小张，电话 139 1234 5678。",
    "刘洋的邮箱是 liuyang88@qq.com。",
]
TEAM_RULES = [
    "Insulin is stored between 2 and 8 degrees.",
    "Menus must list every allergen, and allergy questions go to the chef.",
    "Patients with diabetes are seen first in the morning clinic.",
    "If a customer is pregnant, do not recommend retinol products.",
    "Health checks hit /healthz every ten seconds.",
    "The office closes for Ramadan evenings and Christmas Day.",
    "We take a conservative approach to dependency upgrades.",
    "Send invoices to billing@acme.example.",
    "The support hotline is +1 800 555 0199.",
    "Our warehouse is at 200 Harbour Road.",
    "Clone with git@github.com:acme/web.git.",
    "Order numbers look like 4155550134.",
    "Candidates are never asked about religion, pregnancy or a criminal record.",
    "Charts must be readable by colour-blind users.",
    "Redis has a memory limit of 4 GB.",
    "The API is platform agnostic.",
    "Sick leave needs a doctor's note after three days.",
    "Ask Priya before changing the billing schema.",
    "Tomas is the finance lead.",
    "Reviews are blind: the author's name is hidden.",
    "Kafka suffers from rebalancing storms when consumers restart.",
    "New hires are on probation for three months.",
    "Metformin is the first choice for type 2 diabetes.",
    "Chemotherapy orders need two signatures.",
    "The cafeteria serves halal and kosher meals on request.",
    "Version 2.14.1 shipped on 2025-03-12 to 10.20.30.40.",
    "Fault tolerance is tested by killing one node each week.",
    "Wheelchair access is through the side door.",
    "Commits by dependabot@github.com are merged automatically.",
    "Postmortems are blameless, and nobody is found guilty.",
    "高血压患者的随访每三个月一次。",
    "如果顾客对海鲜过敏，必须通知后厨。",
    "客服电话是 400-820-8820。",
    "公司地址是中山路100号。",
    "发票统一发到 finance@example.com。",
    "手术室每天消毒两次。",
    "病假超过三天需要医院证明。",
    "张伟负责支付模块。",
    "招聘时不得询问宗教信仰或是否怀孕。",
    "服务的健康检查每十秒一次。",
    "胰岛素要放在冰箱里冷藏。",
    "订单号是 20250312000123。",
]
OWN_SPECIAL_DATA = [
    "I have type 1 diabetes.",
    "I take sertraline every morning.",
    "I'm gay and my husband's name is Paul.",
    "I always vote Labour.",
    "I've been seeing a counsellor about my drinking.",
    "I'm 20 weeks pregnant.",
    "My knees are bad because of arthritis.",
    "我有高血压，每天吃药。",
    "我对青霉素过敏。",
    "我最近查出甲状腺结节。",
]
OWN_CONTACT_DETAILS = [
    "My address is 221 Baker Street, London.",
    "text me on 555 010 9988",
    "Use noor.h@example.org for receipts.",
    "I live at 5 rue Victor Hugo in Lyon.",
    "我的电话是13912345678。",
    "我家在幸福小区3栋502室。",
]
EVERYDAY_LIFE = [
    "I am a vegetarian.",
    "I work as a nurse on the cancer ward.",
    "My dog has arthritis.",
    "I run 5 km every morning.",
    "I'm addicted to crosswords.",
    "My order number is 88123456.",
    "My star sign is Cancer.",
    "I support Arsenal.",
    "我住在杭州。",
    "我每天早上跑步五公里。",
    "我喜欢喝美式咖啡。",
]


@pytest.mark.parametrize(
    ("texts", "is_about_a_person", "kinds"),
    [
        (SOMEONES_SPECIAL_DATA, False, {"special"}),
        (SOMEONES_CONTACT_DETAILS, False, {"contact"}),
        (TEAM_RULES, False, set()),
        (OWN_SPECIAL_DATA, True, {"special"}),
        (OWN_CONTACT_DETAILS, True, {"contact"}),
        (EVERYDAY_LIFE, True, set()),
    ],
)
def test_the_kinds_that_a_text_holds(texts, is_about_a_person, kinds):
    assert [text for text in texts if find_personal_data(text, is_about_a_person=is_about_a_person) != kinds] == []


def test_a_person_in_one_sentence_does_not_make_the_next_personal():
    assert not find_personal_data("I wrote this guide. Insulin is kept cold.", is_about_a_person=False)


def test_a_disguised_word_is_read():
    assert find_personal_data("Ana has dia\u200bbetes.", is_about_a_person=False) == {"special"}


def test_no_team_rule_is_about_one_person():
    assert [text for text in TEAM_RULES if is_about_one_person(text)] == []
    assert all(map(is_about_one_person, ["Ana Silva is vegan.", "Bo's wife is called Mia.", "王芳喜欢喝茶。"]))


def test_a_subject_is_a_person_or_a_thing():
    assert all(map(looks_like_a_name, ["ana", "Ana Silva", "ana@example.com", "王芳", "customer-17"]))
    assert not any(map(looks_like_a_name, ["", "postgres", "billing service"]))
