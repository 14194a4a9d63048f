"""Words of medical mail, by language. See `triage.model.phrases` for the notation."""

# One of these is enough.
CERTAIN = {
    "en": """biops*, chemo, chemotherap*, radiotherap*, oncolog*, cancer, tumor*, tumour*,
        leukemia, diagnosed with, lab results, lab work, blood test*, blood work, bloodwork,
        blood pressure, cholesterol, mri, ct scan, mammogra*, colonoscop*, ultrasound appointment,
        prescription*, medication*, antibiotic*, antidepressant*, insulin, diabet*, asthma,
        epilep*, dementia, alzheimer*, hiv, hepatitis, pregnan*, miscarriage, ivf, abortion,
        prenatal, psychiatr*, psychotherap*, therapist, mental health, bipolar, adhd, autism,
        panic attack*, surgery, surgeon, cardiolog*, dermatolog*, neurolog*, gynecolog*,
        gynaecolog*, pediatric*, paediatric*, urolog*, radiolog*, physiotherap*, physical therapy,
        dentist*, orthodont*, heart attack, hospitaliz*, hospitalis*, hospice, intensive care,
        emergency room, medical record*, medical leave, medical history, medical condition,
        sick note, patient portal, mychart, mrn, patient id, nhs number, explanation of benefits,
        doctor's appointment, doctor's note, my doctor, your doctor, her doctor, his doctor,
        in the hospital, in hospital""",
    "de": """arzttermin, arztbrief, arztpraxis, hausarzt*, hausärzt*, zahnarzt*, zahnärzt*,
        facharzt*, frauenarzt*, frauenärzt*, kinderarzt*, laborwerte, laborbefund*, blutwerte,
        blutbild, blutdruck, blutabnahme, krebs, brustkrebs, onkolog*, kardiolog*, medikament*,
        schwanger*, krankschreibung, krankgeschrieben, arbeitsunfähigkeit*, mrt, im krankenhaus,
        herzinfarkt, versichertennummer, patientenakte""",
    "es": """quimioterapia, análisis de sangre, analítica de sangre, receta médica, cita médica,
        baja médica, historia clínica, informe médico, medicación, embaraz*, psiquiatr*, cirugía,
        resonancia magnética, ecografía, mamografía, pediatra, ginecólog*, vih, en el hospital,
        infarto, tarjeta sanitaria""",
    "fr": """chimiothérapie, prise de sang, analyses de sang, bilan sanguin, arrêt maladie,
        dossier médical, rendez vous médical, certificat médical, médecin traitant, grossesse, irm,
        échographie, chirurgi*, tumeur, pédiatre, à l'hôpital, carte vitale, doctolib""",
}

# These have other uses, so it takes two different ones.
LIKELY = {
    "en": """doctor*, dr, physician*, nurse*, clinic*, hospital, hospitals, patient, patients,
        medical, health, healthcare, dental, pharmacy, diagnos*, symptom*, treatment*, therapy,
        test results, referral, dose, dosage, mg, refill, vaccin*, infection*, illness, disease,
        depression, anxiety, x ray, ultrasound, checkup, rehab, fever, blood, stroke, pain""",
    "de": """arzt, ärztin, ärztlich*, praxis, klinik*, krankenhaus, patientin, befund*, behandlung,
        therapie, rezept, untersuchung, apotheke, krankenkasse, impfung, schmerzen, krank""",
    "es": """médico, médica, dra, paciente, tratamiento, terapia, síntoma*, receta, farmacia,
        salud, enfermedad, vacuna*, dosis, dolor""",
    "fr": """médecin, docteur, hôpital, clinique, patiente, traitement, ordonnance, pharmacie,
        santé, maladie, douleur*""",
}

# Counts as the second word, but never with another of its own kind.
VISIT = {
    "en": "appointment*, your visit, your results",
    "de": "termin, sprechstunde",
    "es": "cita, sus resultados, tus resultados",
    "fr": "rendez vous, vos résultats",
}
