"""The tables that databases and reference managers export, and which of their columns to keep.

An export's own columns either map to a bibliographic field or are left out: they differ from one export of
a paper to the next. A column that is not listed here was added by the user, and is kept.
"""

import re
from dataclasses import dataclass
from functools import cached_property

BOOKKEEPING = re.compile(
    r"""(?:record|rec|row|reference|ref)_?(?:id|no|number)
    | date_added | date_modified | access_date | create_date
    | (?:times_cited|cited_by|citation_count|citations|cites)(?:_\w+)? | (?:file|link)_attachments\d? | index
    | export_date | date_of_export | asreview_(?:ranking|time)""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Export:
    """`signature` names columns that are all present. `columns` has `name=field`, or a name to leave out.

    In a name to leave out, `*` stands for any ending and `?` for any one character.
    """

    signature: str
    columns: str = ""

    @cached_property
    def _renamed(self) -> dict[str, str]:
        return dict(column.split("=") for column in self.columns.split() if "=" in column)

    @cached_property
    def _dropped(self) -> re.Pattern[str]:
        names = (
            column.replace("*", ".*").replace("?", ".")
            for column in self.columns.split()
            if "=" not in column
        )
        return re.compile("|".join([*names, "id"]))

    def rename(self, name: str) -> str:
        return self._renamed.get(name, name)

    def drops(self, name: str) -> bool:
        return bool(BOOKKEEPING.fullmatch(name) or self._dropped.fullmatch(name))


ANY_EXPORT = Export("", "author=authors")
SCOPUS = """author_full_names author_s_id page_start=first_page page_end=last_page art_no page_count link=url
    authors_with_affiliations index_keywords=keywords molecular_sequence_numbers chemicals_cas tradenames
    manufacturers funding* references correspondence_address editors sponsors conference* coden
    language_of_original_document=language document_type=publication_types publication_stage open_access
    access_type source=database eid=accession"""
RISPY = """first_authors=authors secondary_authors tertiary_authors subsidiary_authors type_of_reference
    secondary_title=journal alternate_title3=journal alternate_title* short_title tertiary_title number=issue
    start_page=first_page end_page=last_page place_published author_address=affiliations note=notes
    accession_number=accession name_of_database=database database_provider type_of_work=publication_types
    custom* unknown_tag edition call_number original_publication figure urls=url research_notes=notes"""
EXPORTS = {
    "PubMed": Export("pmid citation first_author", "citation first_author create_date=entry_date nihms_id"),
    "Scopus": Export("eid source_title", SCOPUS),
    "Scopus, short": Export("author_s_id source_title", SCOPUS),
    "Embase": Export(
        "author_names pui",
        """original_title original_abstract author_addresses correspondence_address editors
        ai_p_ip_entry_date full_record_entry_date source conference* book_publisher=publisher
        emtree_drug_index_terms=keywords emtree_drug_index_terms_major_focus=keywords
        emtree_medical_index_terms=keywords drug_tradenames
        emtree_medical_index_terms_major_focus=keywords drug_manufacturer device_tradenames
        device_manufacturer cas_registry_numbers molecular_sequence_numbers embase_*
        clinical_trial_numbers article_language=language summary_language pui=accession
        full_text_link=url open_url_link copyright""",
    ),
    "IEEE Xplore": Export(
        "document_title ieee_terms",
        """date_added_to_xplore start_page=first_page end_page=last_page isbns=isbn funding_information
        pdf_link=url ieee_terms=keywords inspec_controlled_terms=keywords
        inspec_non_controlled_terms=keywords article_citation_count patent_citation_count reference_count
        license online_date issue_date meeting_date document_identifier=publication_types""",
    ),
    "Lens": Export(
        "lens_id",
        """lens_id=accession source_country issue_number=issue start_page=first_page end_page=last_page
        fields_of_study=keywords chemicals=substances funding source_urls external_url=url references
        microsoft_academic_id citing_* is_open_access open_access*""",
    ),
    "Zotero": Export(
        "key item_type abstract_note",
        """key item_type author=authors manual_tags=keywords automatic_tags=keywords extra=notes
        num_pages number_of_volumes short_title series* place rights type archive=database
        archive_location library_catalog call_number editor translator contributor attorney_agent
        book_author cast_member commenter composer cosponsor counsel interviewer producer recipient
        reviewed_author scriptwriter words_by guest number edition running_time scale medium artwork_size
        filing_date application_number assignee country issuing_authority meeting_name conference_name
        court references reporter legal_status priority_numbers programming_language version system code
        code_number section session committee history legislative_body""",
    ),
    "Covidence": Export("covidence study", "covidence study ref published_month accession_number=accession"),
    "Rayyan": Export("key pubmed_id pmc_id", "key month day location"),
    "Rayyan, older": Export("key pubmed_id location notes", "key month day location"),
    "RefWorks": Export(
        "authors_primary title_primary",
        """reference_type=publication_types authors_primary=authors authors_* periodical_full=journal
        periodical_abbrev=journal_abbreviation pub_month_day pub_date_free_from start_page=first_page
        other_pages=last_page personal_notes=notes title_secondary title_tertiary edition
        place_of_publication issn_isbn=issn availability author_address=affiliations
        accession_number=accession output_language classification sub_file_database
        original_foreign_title links call_number data_source identifying_phrase retrieved_date
        shortened_title""",
    ),
    "Web of Science": Export(
        "ut_unique_wos_id",
        """ut_unique_wos_id=accession publication_type=wos_kind wos_* book_* group_authors
        author_full_names document_type=publication_types conference* keywords_plus=keywords addresses
        reprint_addresses email_addresses researcher_ids orcids funding* cited_reference*
        180_day_usage_count since_2013_usage_count publisher_city publisher_address e_issn part_number
        journal_iso_abbreviation=journal_abbreviation journal_abbreviation=wos_abbreviation
        publication_date=wos_date supplement special_issue meeting_abstract start_page=first_page
        end_page=last_page article_number early_access_date number_of_pages wo_s_categories
        web_of_science_* research_areas ids_number open_access_designations highly_cited_status
        hot_paper_status""",
    ),
    "Web of Science, tab-delimited": Export(
        "pt au ti so ut",
        """au=authors so=journal ji=journal_abbreviation la=language dt=publication_types de=keywords
        id=keywords pu=publisher sn=issn bn=isbn py=year vl=volume is=issue bp=first_page ep=last_page
        di=doi pm=pmid ut=accession ??""",
    ),
    "Cochrane": Export(
        "central_id",
        """central_id=accession source=journal pubmed_id=pmid embase_id id_number
        cochrane_review_group_code publisher_id cinahl_id ictrp_id ct_gov_id""",
    ),
    "Dimensions": Export(
        "publication_id dimensions_url",
        """rank publication_id=accession dimensions_url=url pagination=pages publication_date_*
        anthology_title book_editors open_access authors_* corresponding_authors research_organizations*
        grid_ids city_of_* state_of_* country_of_* funder* funding* acknowledgements recent_citations rcr
        fcr altmetric source_linkout fields_of_research* sustainable_development_goals""",
    ),
    "RIS as a table": Export("type_of_reference", RISPY),
    "ASReview": Export("record_id title abstract", RISPY),
    "CSL-JSON": Export(
        "container_title",
        """container_title=journal container_title_short=journal_abbreviation author_family=authors
        author_* editor_* issued_date_parts=year issued_* accessed_* page=pages type source=database
        note=notes keyword=keywords title_short citation_key publisher_place event_* license
        collection_title""",
    ),
}


def recognise(names: list[str]) -> Export | None:
    present = set(names)
    if "id" in present:  # beside the user's own id, a record number is no sign of an export
        present.discard("record_id")
    return next((export for export in EXPORTS.values() if present.issuperset(export.signature.split())), None)
