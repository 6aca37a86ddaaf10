//! The shipped Standard Arabic and Darija morphologies. The tables are model-written.

use tarjuma::project::Data;

use crate::support::Grammar;

const COLUMNS: [&str; 11] = [
    "Aspect=Perf Person=3 Number=Sing Gender=Fem",
    "Aspect=Perf Person=3 Number=Plur Gender=Masc",
    "Aspect=Perf Person=1 Number=Plur",
    "Aspect=Imp Person=3 Number=Sing Gender=Masc",
    "Aspect=Imp Person=1 Number=Sing",
    "Aspect=Imp Person=3 Number=Plur Gender=Masc",
    "Aspect=Imp Person=3 Number=Plur Gender=Fem",
    "Aspect=Imp Mood=Jus Person=3 Number=Sing Gender=Masc",
    "Mood=Imp Number=Sing Gender=Masc",
    "Aspect=Perf Voice=Pass Person=3 Number=Sing Gender=Masc",
    "Aspect=Imp Voice=Pass Person=3 Number=Sing Gender=Masc",
];

fn shipped(code: &str) -> Grammar {
    Grammar::compile(&Data::Embedded.library().unwrap(), code)
}

/// Each row is a lemma and its forms for `columns`. `-` is not checked, and `/` parts accepted spellings.
#[track_caller]
fn check_table(pos: &str, columns: &[&str], table: &str) {
    let (mut arabic, mut wrong) = (shipped("arb"), Vec::new());
    for row in table.lines().filter(|row| !row.trim().is_empty()) {
        let cells: Vec<_> = row.split_whitespace().collect();
        assert_eq!(cells.len(), columns.len() + 1, "{row}");
        for (features, expect) in columns.iter().zip(&cells[1..]).filter(|(_, expect)| **expect != "-") {
            let form = arabic.forms(cells[0], pos, features).into_iter().next().unwrap_or_default();
            if !expect.split('/').any(|spelling| arabic.language.folding().plain(&form) == spelling) {
                wrong.push(format!("{} {features}: {form}, not {expect}", cells[0]));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn sound_verbs_of_forms_one_to_ten() {
    let table = "
        كتب كتبت كتبوا كتبنا يكتب أكتب يكتبون يكتبن يكتب اكتب كتب يكتب
        سكن سكنت سكنوا سكنا يسكن أسكن يسكنون يسكن يسكن اسكن سكن يسكن
        علّم علمت علموا علمنا يعلم أعلم يعلمون يعلمن يعلم علم علم يعلم
        شاهد شاهدت شاهدوا شاهدنا يشاهد أشاهد يشاهدون يشاهدن يشاهد شاهد شوهد يشاهد
        أرسل أرسلت أرسلوا أرسلنا يرسل أرسل يرسلون يرسلن يرسل أرسل أرسل يرسل
        تعلّم تعلمت تعلموا تعلمنا يتعلم أتعلم يتعلمون يتعلمن يتعلم تعلم تعلم يتعلم
        تبادل تبادلت تبادلوا تبادلنا يتبادل أتبادل يتبادلون يتبادلن يتبادل تبادل تبودل يتبادل
        انكسر انكسرت انكسروا انكسرنا ينكسر أنكسر ينكسرون ينكسرن ينكسر انكسر - -
        اجتمع اجتمعت اجتمعوا اجتمعنا يجتمع أجتمع يجتمعون يجتمعن يجتمع اجتمع اجتمع يجتمع
        احمرّ احمرت احمروا احمررنا يحمر أحمر يحمرون يحمررن يحمر احمر - -
        استعمل استعملت استعملوا استعملنا يستعمل أستعمل يستعملون يستعملن يستعمل استعمل استعمل يستعمل
        ترجم ترجمت ترجموا ترجمنا يترجم أترجم يترجمون يترجمن يترجم ترجم ترجم يترجم";
    check_table("VERB", &COLUMNS, table);
}

#[test]
fn assimilated_and_hollow_verbs() {
    let table = "
        وجد وجدت وجدوا وجدنا يجد أجد يجدون يجدن يجد جد وجد يوجد
        وضع وضعت وضعوا وضعنا يضع أضع يضعون يضعن يضع ضع وضع يوضع
        أوقف أوقفت أوقفوا أوقفنا يوقف أوقف يوقفون يوقفن يوقف أوقف أوقف يوقف
        اتّصل اتصلت اتصلوا اتصلنا يتصل أتصل يتصلون يتصلن يتصل اتصل اتصل يتصل
        قال قالت قالوا قلنا يقول أقول يقولون يقلن يقل قل قيل يقال
        كان كانت كانوا كنا يكون أكون يكونون يكن يكن كن - -
        باع باعت باعوا بعنا يبيع أبيع يبيعون يبعن يبع بع بيع يباع
        خاف خافت خافوا خفنا يخاف أخاف يخافون يخفن يخف خف خيف يخاف
        غيّر غيرت غيروا غيرنا يغير أغير يغيرون يغيرن يغير غير غير يغير
        حاول حاولت حاولوا حاولنا يحاول أحاول يحاولون يحاولن يحاول حاول - يحاول
        أراد أرادت أرادوا أردنا يريد أريد يريدون يردن يرد أرد أريد يراد
        انهار انهارت انهاروا انهرنا ينهار أنهار ينهارون ينهرن ينهر انهر - -
        اختار اختارت اختاروا اخترنا يختار أختار يختارون يخترن يختر اختر اختير يختار
        استطاع استطاعت استطاعوا استطعنا يستطيع أستطيع يستطيعون يستطعن يستطع استطع استطيع يستطاع";
    check_table("VERB", &COLUMNS, table);
}

#[test]
fn defective_verbs() {
    let table = "
        رمى رمت رموا رمينا يرمي أرمي يرمون يرمين يرم ارم رمي يرمى
        دعا دعت دعوا دعونا يدعو أدعو يدعون يدعون يدع ادع دعي يدعى
        نسي نسيت نسوا نسينا ينسى أنسى ينسون ينسين ينس انس نسي ينسى
        سعى سعت سعوا سعينا يسعى أسعى يسعون يسعين يسع اسع سعي يسعى
        وفى وفت وفوا وفينا يفي أفي يفون يفين يف ف وفي يوفى
        سمّى سمت سموا سمينا يسمي أسمي يسمون يسمين يسم سم سمي يسمى
        نادى نادت نادوا نادينا ينادي أنادي ينادون ينادين يناد ناد نودي ينادى
        أعطى أعطت أعطوا أعطينا يعطي أعطي يعطون يعطين يعط أعط أعطي يعطى
        تمنّى تمنت تمنوا تمنينا يتمنى أتمنى يتمنون يتمنين يتمن تمن تمني يتمنى
        تفادى تفادت تفادوا تفادينا يتفادى أتفادى يتفادون يتفادين يتفاد تفاد تفودي يتفادى
        انحنى انحنت انحنوا انحنينا ينحني أنحني ينحنون ينحنين ينحن انحن - -
        اشترى اشترت اشتروا اشترينا يشتري أشتري يشترون يشترين يشتر اشتر اشتري يشترى
        استدعى استدعت استدعوا استدعينا يستدعي أستدعي يستدعون يستدعين يستدع استدع استدعي يستدعى";
    check_table("VERB", &COLUMNS, table);
}

#[test]
fn doubled_verbs() {
    let table = "
        ردّ ردت ردوا رددنا يرد أرد يردون يرددن يرد رد رد يرد
        ظنّ ظنت ظنوا ظننا يظن أظن يظنون يظنن يظن ظن ظن يظن
        قرّر قررت قرروا قررنا يقرر أقرر يقررون يقررن يقرر قرر قرر يقرر
        أحبّ أحبت أحبوا أحببنا يحب أحب يحبون يحببن يحب أحب أحب يحب
        انضمّ انضمت انضموا انضممنا ينضم أنضم ينضمون ينضممن ينضم انضم - -
        اهتمّ اهتمت اهتموا اهتممنا يهتم أهتم يهتمون يهتممن يهتم اهتم اهتم يهتم
        استمرّ استمرت استمروا استمررنا يستمر أستمر يستمرون يستمررن يستمر استمر - -";
    check_table("VERB", &COLUMNS, table);
}

#[test]
fn hamzated_verbs() {
    let table = "
        أكل أكلت أكلوا أكلنا يأكل آكل يأكلون يأكلن يأكل كل أكل يؤكل
        أخذ أخذت أخذوا أخذنا يأخذ آخذ يأخذون يأخذن يأخذ خذ أخذ يؤخذ
        أذن أذنت أذنوا أذنا يأذن آذن يأذنون يأذن يأذن ائذن أذن يؤذن
        سأل سألت سألوا سألنا يسأل أسأل يسألون يسألن يسأل اسأل سئل يسأل
        قرأ قرأت قرأوا/قرؤوا قرأنا يقرأ أقرأ يقرأون/يقرؤون يقرأن يقرأ اقرأ قرئ يقرأ
        جاء جاءت جاؤوا/جاءوا جئنا يجيء أجيء يجيئون يجئن يجئ جئ/تعال جيء يجاء
        أتى أتت أتوا أتينا يأتي آتي يأتون يأتين يأت ائت أتي يؤتى
        رأى رأت رأوا رأينا يرى أرى يرون يرين ير ر رئي يرى
        أكّد أكدت أكدوا أكدنا يؤكد أؤكد يؤكدون يؤكدن يؤكد أكد أكد يؤكد
        أدّى أدت أدوا أدينا يؤدي أؤدي يؤدون يؤدين يؤد أد أدي يؤدى
        هنّأ هنأت هنأوا/هنؤوا هنأنا يهنئ أهنئ يهنئون يهنئن يهنئ هنئ هنئ يهنأ
        فاجأ فاجأت فاجأوا/فاجؤوا فاجأنا يفاجئ أفاجئ يفاجئون يفاجئن يفاجئ فاجئ فوجئ يفاجأ
        آمن آمنت آمنوا آمنا يؤمن أومن/أؤمن يؤمنون يؤمن يؤمن آمن أومن يؤمن
        أنشأ أنشأت أنشأوا/أنشؤوا أنشأنا ينشئ أنشئ ينشئون ينشئن ينشئ أنشئ أنشئ ينشأ
        أضاء أضاءت أضاؤوا/أضاءوا أضأنا يضيء أضيء يضيئون يضئن يضئ أضئ أضيء يضاء
        تأخّر تأخرت تأخروا تأخرنا يتأخر أتأخر يتأخرون يتأخرن يتأخر تأخر - -
        تساءل تساءلت تساءلوا تساءلنا يتساءل أتساءل يتساءلون يتساءلن يتساءل تساءل - -
        تآمر تآمرت تآمروا تآمرنا يتآمر أتآمر يتآمرون يتآمرن يتآمر تآمر - -
        انطفأ انطفأت انطفأوا/انطفؤوا انطفأنا ينطفئ أنطفئ ينطفئون ينطفئن ينطفئ انطفئ - -
        ائتمن ائتمنت ائتمنوا ائتمنا يأتمن آتمن يأتمنون يأتمن يأتمن ائتمن اؤتمن يؤتمن
        استاء استاءت استاؤوا/استاءوا استأنا يستاء أستاء يستاؤون/يستاءون يستأن يستأ استأ - -
        استأجر استأجرت استأجروا استأجرنا يستأجر أستأجر يستأجرون يستأجرن يستأجر استأجر استؤجر يستأجر";
    check_table("VERB", &COLUMNS, table);
}

#[test]
fn duals_feminines_and_objects_of_verbs() {
    let columns = [
        "Aspect=Perf Person=3 Number=Dual Gender=Masc",
        "Aspect=Imp Person=3 Number=Dual Gender=Masc",
        "Aspect=Imp Person=2 Number=Sing Gender=Fem",
        "Aspect=Perf Person=3 Number=Sing Gender=Masc Person[obj]=1 Number[obj]=Sing",
        "Aspect=Perf Person=3 Number=Sing Gender=Fem Person[obj]=3 Number[obj]=Sing Gender[obj]=Masc",
        "Aspect=Perf Person=2 Number=Plur Gender=Masc Person[obj]=3 Number[obj]=Sing Gender[obj]=Fem",
        "Aspect=Imp Person=3 Number=Plur Gender=Masc Person[obj]=1 Number[obj]=Plur",
        "Aspect=Imp Person=3 Number=Sing Gender=Masc Person[obj]=1 Number[obj]=Sing",
    ];
    let table = "
        ضرب ضربا يضربان تضربين ضربني ضربته ضربتموها يضربوننا يضربني
        لعن لعنا يلعنان تلعنين لعنني لعنته لعنتموها يلعنوننا يلعنني
        أسكت أسكتا يسكتان تسكتين أسكتني أسكتته أسكتموها يسكتوننا يسكتني
        دعا دعوا يدعوان تدعين دعاني دعته دعوتموها يدعوننا يدعوني
        رأى رأيا يريان ترين رآني رأته رأيتموها يروننا يراني
        أعطى أعطيا يعطيان تعطين أعطاني أعطته أعطيتموها يعطوننا يعطيني
        قرأ قرآ يقرآن تقرئين قرأني قرأته قرأتموها - يقرأني/يقرؤني";
    check_table("VERB", &columns, table);
}

#[test]
fn nouns_in_each_number_and_with_clitics() {
    let columns = [
        "Number=Dual Case=Nom",
        "Number=Plur Case=Gen",
        "Number=Sing Definite=Def Prep=Li",
        "Number=Sing Person[obj]=1 Number[obj]=Sing",
        "Number=Plur Case=Gen Person[obj]=1 Number[obj]=Sing",
        "Number=Plur Case=Gen Person[obj]=1 Number[obj]=Plur",
    ];
    let table = "
        كتاب كتابان كتب للكتاب كتابي كتبي كتبنا
        سيارة سيارتان سيارات للسيارة سيارتي سياراتي سياراتنا
        لغة لغتان لغات للغة لغتي لغاتي لغاتنا
        مهندس مهندسان مهندسين للمهندس مهندسي مهندسي مهندسينا
        صديق صديقان أصدقاء للصديق صديقي أصدقائي أصدقائنا
        مستشفى مستشفيان مستشفيات للمستشفى مستشفاي مستشفياتي مستشفياتنا";
    check_table("NOUN", &columns, table);
}

#[test]
fn whatever_is_generated_is_analysed_and_generated_again() {
    for (code, step) in [("arb", 41), ("ary", 7)] {
        let failures = shipped(code).round_trip_failures(step);
        assert!(failures.is_empty(), "{code} {}: {:#?}", failures.len(), &failures[..failures.len().min(30)]);
    }
}
