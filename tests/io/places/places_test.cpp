#include "host/io/places/places.hpp"

#include <gmock/gmock.h>

#include "host/io/geo/mgrs.hpp"
#include "tests/support/flying.hpp"

namespace sortie::testing {
namespace {

Places places_of(const std::string& text, const PlaceQuery& query = {}) {
  return read_places(Source::holding(text), query);
}

TEST(Places, AreTheSameHoweverTheirDegreesAreWritten) {
  for (const char* text : {
           "lat,lon\n-16.51,-68.125\n",
           "Latitude (S),Longitude (°W)\n16.51,68.125\n",
           "lat_s;lon_w\n16,51;68,125\n",
           "lat,NS,lon,EW\n16.51,S,68.125,W\n",
           "Latitud,Longitud,Hemisphere\n16.51,68.125,SW\n",
           "lat;lon\n16°30'36\"S;68°07′30,0″W\n",
           "lat,lon\nS16 30.600,W068 07.500\n",
           "lat,lon\n-16:30:36,68d07m30s W\n",
           "lat_deg,lat_min,lat_sec,lon_deg,lon_min,lon_sec\n-16,30,36,-68,7,30\n",
           "Lat D,Lat M,Lon D,Lon M\n-16,30.6,-68,7.5\n",
           "Lat,Min,Sec,Lon,Min,Sec\n-16,30,36,-68,7,30\n",
           "id,Latitud Sur,Longitud Oeste\na,16.51,68.125\n",
           "ШИРОТА;Довгота\n-16,51;-68,125\n",
           "_gps_latitude,_gps_longitude,_gps_altitude\n-16.51,-68.125,3600\n",
           "Position\nS16 30.600 W68 07.500\n",
           "lat,confirmado,lon\n-16.51,N,-68.125\n",
       }) {
    const Places places = places_of(text);
    EXPECT_EQ(places.crs, Crs::wgs84()) << text;
    EXPECT_LT((places.positions.at(0) - Vec(-68.125, -16.51)).norm(), 1e-12) << text;
  }
}

TEST(Places, OfMgrsAreTheCentresOfItsSquares) {
  const Places places = places_of("mgrs\n38S MB 4414 8470\n");
  EXPECT_LT((Crs::named("EPSG:32638").from_wgs84(places.positions.at(0)) - Vec(444'145, 3'684'705))
                .norm(),
            1e-3);
  EXPECT_NEAR(places.last_digit.y() * 111'000, 10, 0.1);
}

TEST(Mgrs, NamesKnownPlacesAndComesBackToAny) {
  EXPECT_EQ(mgrs_of({44.4, 33.3}), "38SMB4414084706");
  EXPECT_TRUE(mgrs_of({5.3, 60.4}).starts_with("32VKN"));
  EXPECT_TRUE(mgrs_of({11.9, 78.9}).starts_with("33XVH"));
  for (int index = 0; index < 40; ++index) {
    const Vec place(std::remainder(137.5 * index, 360), 4.1 * index - 79);
    EXPECT_LT((read_mgrs(mgrs_of(place)).centre - place).norm(), 5e-5) << mgrs_of(place);
  }
}

TEST(Places, TakeTheUnitOfTheirHeadings) {
  EXPECT_EQ(places_of("x (ft),y (ft)\n1,2\n").crs, Crs(0.3048));
  EXPECT_EQ(places_of("x (km),y (km)\n400,2\n", {.crs = Crs::named("27700")}).positions.at(0),
            Vec(400'000, 2000));
  EXPECT_EQ(places_of("x (ft),y (ft)\n1e6,2\n", {.crs = Crs::named("2263")}).positions.at(0),
            Vec(1e6, 2));
}

TEST(Places, AreChosenByTheirOtherColumnsBeforeTheyAreRead) {
  const std::string text =
      "ID,x,y,type,day\na,1,1,AT,1\nb,n/a,,scrap,1\nc,3,3,ap,1.0\nd,4,4,AP,2\n";
  EXPECT_THAT(places_of(text, {.where = {"Type=AT", "type = AP", "day=1"}}).ids,
              ::testing::ElementsAre("a", "c"));
  EXPECT_THAT(complaint_of([&] { places_of(text, {.where = {"type=UXO"}}); }),
              ::testing::HasSubstr("\"scrap\""));
}

TEST(Places, AreChosenInAnyAlphabet) {
  EXPECT_EQ(places_of("x,y,Тип\n1,1,Міна\n2,2,міна\n3,3,брухт\n", {.where = {"тип=МІНА"}})
                .positions.size(),
            2);
}

TEST(Crs, KeepsTheDatumOfADeprecatedCode) {
  EXPECT_EQ(Crs::named("EPSG:31276").name(), "EPSG:31276");
}

TEST(Places, NameWhatCannotBeRead) {
  for (
      const auto& refusal : std::vector<std::pair<std::string, std::string>>{
          {"lat,lon\n36.9 E,49.2 N\n", "is not a longitude"},
          {"lat,lon\n49°61'N,3\n", "is not a latitude"},
          {"lat,lon\n-49.2 S,3\n", "is not a latitude"},
          {"lat,Longitud (O)\n49.2,3\n", "east or west"},
          {"mgrs\n38SMB441484\n38SMB44148\n", "line 3, column 1 (mgrs)"},
          {"wkt\nPOINT (1)\n", "is not a shape"},
          {R"({"type": "Point", "coordinates": [1, 2], "crs": {"type": "link", "properties": {"href": "http://127.0.0.1:1/a"}}})",
           "does not follow its link"},
          {R"({"type": "Point", "coordinates": [1, 2], "crs": {"type": "name", "properties": {"name": "EPSG:99999"}}})",
           "not found"},
          {"<OGRVRTDataSource><OGRVRTLayer name='a'/></OGRVRTDataSource>",
           "no format that Sortie reads"},
      })
    EXPECT_THAT(complaint_of([&] { places_of(refusal.first); }),
                ::testing::HasSubstr(refusal.second));
}

}  // namespace
}  // namespace sortie::testing
