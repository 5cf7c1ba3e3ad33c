from django.urls import path

from tournaments.views.evenings import desk, showing

urlpatterns = [
    path("desk/", desk.desk, name="desk"),
    path("desk/<int:number>/pair/", desk.pair, name="pair_round"),
    path("desk/<int:number>/unpair/", desk.unpair, name="unpair_round"),
    path("desk/<int:number>/end/", desk.end, name="end_before_round"),
    path("desk/<int:number>/tables/<int:table_number>/", desk.type_totals, name="type_totals"),
    path("projector/", showing.projector, name="projector"),
    path("rounds/<int:number>/slips/", showing.slips, name="print_slips"),
    path("rounds/<int:number>/sheets/", showing.score_sheets, name="print_score_sheets"),
]
