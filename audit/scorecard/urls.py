from django.urls import path

from audit.views import drills, scorecard

urlpatterns = [
    path("scorecard", scorecard.month, name="scorecard"),
    path("scorecard/records", scorecard.records, name="scorecard-records"),
    path("scorecard/download", scorecard.download, name="scorecard-download"),
    path("scorecard/sign-off", scorecard.sign_off, name="scorecard-sign-off"),
    path("drills", drills.drills, name="drills"),
    path("drills/start", drills.start, name="start-drill"),
    path("drills/<uuid:drill_id>", drills.drill, name="drill"),
]
