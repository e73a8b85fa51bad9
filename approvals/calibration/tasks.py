from celery import shared_task

from approvals.calibration.changes import refit_without_forgotten


@shared_task
def refit_calibrations() -> None:
    refit_without_forgotten()
