"""Why a job gave no result."""


class JobFailed(Exception):
    """The job raised an unexpected exception, or its process ended."""


class JobTimedOut(JobFailed):
    """The job overran its time limit, and was stopped."""


class JobInterrupted(JobFailed):
    """The job's process was told to stop from outside, which is no fault of the job."""
