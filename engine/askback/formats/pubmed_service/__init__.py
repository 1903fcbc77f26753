"""PubMed's E-utilities. Nothing is sent before a method of `Service` is called."""

from askback.formats.pubmed_service.replies import Hits, ServiceError
from askback.formats.pubmed_service.service import RECORDS_A_REQUEST, Service

__all__ = ["RECORDS_A_REQUEST", "Hits", "Service", "ServiceError"]
