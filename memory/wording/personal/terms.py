"""The words that give special personal data away. A word with an everyday second sense is listed only in a phrase."""

from memory.wording.words import HAN, join_any_of

CONDITION = (
    "(?:"
    + join_any_of("""
    allergy allergies anaphylaxis intolerance asthma diabetes prediabetes cancer tumour tumor epilepsy seizure
    seizures migraine migraines hypertension high_blood_pressure low_blood_pressure high_cholesterol heart_attack
    heart_failure heart_condition heart_disease heart_murmur angina pacemaker dementia alzheimer's alzheimers
    parkinson's parkinsons crohn's crohns lupus eczema psoriasis gout hernia ulcer ulcers hemorrhoids herpes chlamydia
    syphilis shingles malaria pneumonia covid long_covid celiac_disease coeliac_disease kidney_disease kidney_stones
    kidney_failure liver_disease lyme_disease thyroid hypothyroidism hyperthyroidism sickle_cell cerebral_palsy
    down_syndrome chronic_pain back_pain chronic_fatigue chronic_illness slipped_disc herniated_disc sciatica
    sleep_apnea sleep_apnoea insomnia narcolepsy tinnitus vertigo glaucoma cataracts hearing_loss concussion
    miscarriage pregnancy infertility menopause depression anxiety panic_attack panic_attacks panic_disorder
    eating_disorder personality_disorder anorexia bulimia schizophrenia autism asperger's dyslexia dyspraxia
    tourette's addiction alcoholism self-harm mental_illness disability obesity adhd ptsd ocd hiv copd ibs pcos
    acid_reflux irritable_bowel blood_type blood_sugar
    """)
    + r"|[a-z]{3,}(?:itis|a?emia|noma|phoma|coma|pathy(?<!sympathy)(?<!antipathy)|algia(?<!nostalgia)|plegia|thmia)"
    + r"|[a-z]{0,12}(?:sclerosis|fibrosis|porosis|triosis|cirrhosis|scoliosis|psychosis|culosis|thrombosis))"
)
TREATMENT = (
    "(?:"
    + join_any_of("""
    medication medications meds antidepressant antidepressants antipsychotics antibiotics antiretrovirals painkillers
    blood_thinners beta_blockers sleeping_pills birth_control insulin metformin warfarin levothyroxine methotrexate
    methadone prednisone prednisolone gabapentin pregabalin sertraline lamotrigine levetiracetam methylphenidate
    adderall ritalin vyvanse prozac zoloft lexapro xanax valium wellbutrin ozempic wegovy humira eliquis epipen
    inhaler chemo chemotherapy radiotherapy dialysis surgery transplant rehab physiotherapy psychotherapy therapy
    psychiatrist oncologist cardiologist neurologist abortion wheelchair hearing_aid hearing_aids hip_replacement
    knee_replacement ivf sick_leave medical_leave hormone_therapy fertility_treatment
    """)
    + r"|[a-z]{2,}(?:statin|opril|ipril|sartan|olol|dipine|oxetine|alopram|azepam|prazole|cillin|mycin|umab|imab"
    + r"|tiapine|faxine|triptan|glutide|xaban|ectomy|oscopy))"
)
BELIEF = join_any_of("""
    islam judaism christianity catholicism hinduism buddhism sikhism mosque synagogue gurdwara ramadan shabbat sabbath
    friday_prayers sunday_mass hijab sexual_orientation criminal_record criminal_conviction felony misdemeanor
    misdemeanour parole restraining_order drink-driving drunk_driving sex_offender
""")
STATE = join_any_of("""
    allergic intolerant asthmatic diabetic prediabetic epileptic coeliac celiac anaemic anemic pregnant infertile
    autistic dyslexic bipolar schizophrenic depressed suicidal anorexic bulimic recovering_alcoholic deaf
    hard_of_hearing colour-blind color-blind colourblind colorblind visually_impaired immunocompromised paralysed
    paralyzed hospitalised hospitalized terminally_ill chronically_ill neurodivergent obese hiv-positive gay lesbian
    bisexual pansexual asexual homosexual queer transgender nonbinary non-binary muslim jewish catholic protestant
    evangelical baptist methodist anglican mormon hindu buddhist sikh atheist quaker jehovah's_witness baptised
    baptized democrat republican tory socialist communist libertarian anarchist left-wing right-wing far-left
    far-right incarcerated imprisoned jailed
""")
ACRONYM = join_any_of("AIDS CPAP SSRI SSRIs HRT PrEP DUI DWI")

_PARTY = join_any_of("""
    labour labor conservative conservatives tories liberal liberals lib_dem lib_dems green greens democrats democratic
    republicans reform snp afd spd cdu bjp ndp trump biden harris obama brexit leave remain
""")
_BODY_PART = join_any_of("""
    arm leg wrist ankle hip knee back shoulder neck rib ribs pelvis spine collarbone foot hand eye heart lung kidney
    liver gallbladder tonsils skin acl
""")
PHRASE = (
    "(?:"
    + "|".join(
        [
            r"diagnosed (?:with|as)|suffers? from (?:an? )?(?:\w+ )?(?:disease|disorder|syndrome|pain|illness)",
            r"(?:has|have|had) (?:an? )?(?:\w+'?s? ){1,2}(?:disease|disorder|syndrome)|had a stroke|(?:has|have) MS",
            r"(?:tested|tests) positive for|in remission|(?:is|am|been) an alcoholic",
            r"(?:years?|months?) sober|AA meetings?",
            rf"(?:broke|sprained|fractured|tore|injured) (?:my|his|her) (?:\w+ )?{_BODY_PART}",
            rf"(?:broken|fractured|sprained|torn|dislocated) {_BODY_PART}",
            rf"{_BODY_PART} (?:operation|injury|removed|condition)",
            r"(?:takes?|taking|on) (?:\d+ ?mg|lithium|pills|tablets)|expecting (?:a baby|twins)",
            r"in (?:the )?hospital (?:with|for)",
            r"(?:sees?|seeing|my|his|her) (?:a )?(?:therapist|counsell?or|psychologist)",
            r"(?:drinking|drug|gambling) problem",
            r"(?:is|am|'m|m) (?:legally |partially )?blind(?! to)|(?:is|am|m) trans",
            r"(?:came|come|coming) out as|same-sex",
            r"(?:is|am|m|became|raised) an? (?:\w+ )?christian|(?:is|am|m) (?:christian|agnostic(?! [a-z]))",
            r"(?:go|goes|going|went) to (?:church|mass|temple|confession)|attends? (?:church|mass|temple)|my church",
            r"prays? (?:\w+ times|daily|every|at)|(?:keeps?|eats?|only) (?:kosher|halal)",
            rf"vot(?:e|es|ed|ing) (?:for )?(?:the )?{_PARTY}|(?:trade |labou?r )?union (?:member|rep)",
            r"(?:member of|supports?|joined|donat\w+ to|campaign\w* for|canvass\w* for) the (?:\w+ ){1,2}party",
            rf"{_PARTY} (?:voter|supporter|party member)|politically (?:conservative|liberal|left|right)",
            r"convicted (?:of|for|in)|(?:was|been|got) arrested|arrested for|(?:pleaded|found) guilty|conviction for",
            r"(?:in|from|to|of) (?:prison|jail)|(?:served|did) time|on probation for|on bail|\w+ conviction(?! that)",
            r"charged with (?:fraud|assault|theft|murder|possession|burglary)",
        ]
    )
    + ")"
)

CHINESE = (
    "(?:"
    + join_any_of("""
    过敏 不耐受 哮喘 糖尿病 高血压 低血压 高血脂 低血糖 血糖高 血糖偏高 血压高 血压偏高 心脏病 冠心病 心梗 脑梗 中风
    癌 肿瘤 白血病 癫痫 偏头痛 痛风 结石 贫血 甲亢 甲减 乙肝 艾滋 梅毒 肺结核 湿疹 银屑病 红斑狼疮 类风湿 骨折
    骨质疏松 椎间盘 颈椎病 胃病 肾病 胃溃疡 脂肪肝 帕金森 阿尔茨海默 老年痴呆 失眠 抑郁 躁郁 双相 精神分裂 精神病
    心理咨询 心理治疗 心理医生 色盲 失聪 失明 残疾 轮椅 助听器 起搏器 怀孕 孕期 流产 不孕 试管婴儿 确诊 住院 手术 化疗
    放疗 透析 病假 戒毒 吸毒 酒精依赖 胰岛素 结节 囊肿 看精神科 二甲双胍 华法林 舍曲林 降压药 降糖药 安眠药 避孕药
    他汀 优甲乐 同性恋 双性恋 无性恋 跨性别 变性人 出柜 性取向 同性伴侣 穆斯林 基督徒 天主教 基督教 佛教 伊斯兰教 道教
    犹太教 印度教 教徒 信佛 信教 信主 做礼拜 清真寺 斋月 封斋 受洗 皈依 无神论 党员 入党 共产党 国民党 民进党 民主党
    共和党 工党 保守党 政治面貌 政治立场 前科 案底 犯罪记录 坐牢 坐过牢 服刑 判刑 判过刑 缓刑 假释 入狱 出狱 刑满 拘留
    被捕 酒驾 醉驾
    """)
    + r"|(?:焦虑|强迫|自闭|孤独|多动|厌食|尿毒|恐惧)症|[肝肺肾胃肠鼻咽]炎|(?:关节|气管|腱鞘)炎"
    + rf"|患有|去教堂|被判[{HAN}]{{0,6}}[年刑月])"
)
